package review.covers_narrowed_test

import future.keywords.not

import data.review.covers_narrowed

_sound := {"kept": true, "narrowed": []}

test_findings[name] if {
	some name, [change, holds] in {
		"as wide": [{}, 0],
		"two dropped": [{"narrowed": ["src/**", "lib/a.go"]}, 2],
	}
	result := covers_narrowed with input.record as object.union(_sound, change)
	count(result.hold) == holds
}
