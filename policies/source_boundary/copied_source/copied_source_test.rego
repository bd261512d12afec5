package source_boundary.copied_source_test

import future.keywords.not

import data.smokegate.given
import data.source_boundary.copied_source

test_uses[name] if {
	some name, [fields, places] in {
		"summary": [{"use": "summary"}, []],
		"verbatim": [{"use": "Verbatim copy"}, ["use"]],
		"whole": [{"use": "full_text"}, ["use"]],
		"denied": [{"use": "never verbatim"}, []],
	}
	record := given.record("draft_source", fields)
	given.places(copied_source.deny) == sort(places) with input as record
}
