package review.scenario_removed_test

import future.keywords.not

import data.review.scenario_removed

_sound := {"kept": true}

test_findings[name] if {
	some name, [change, holds] in {
		"kept": [{}, 0],
		"removed": [{"kept": false}, 1],
	}
	result := scenario_removed with input.record as object.union(_sound, change)
	count(result.hold) == holds
}
