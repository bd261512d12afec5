package source_boundary.stale_source_test

import future.keywords.not

import data.smokegate.given
import data.source_boundary.stale_source

test_freshness[name] if {
	some name, [fields, places] in {
		"stale": [{"freshness": "stale"}, ["freshness"]],
		"fresh": [{"freshness": "fresh"}, []],
	}
	record := given.record("source_item_v0", fields)
	given.places(stale_source.warn) == sort(places) with input as record
}
