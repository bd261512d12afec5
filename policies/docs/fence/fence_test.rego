package docs.fence_test

import future.keywords.not

import data.docs.fence

_sound := {"closed": true, "reopened": false}

test_findings[name] if {
	some name, [change, errors, warnings] in {
		"closed": [{}, 0, 0],
		"open": [{"closed": false}, 1, 0],
		"reopened": [{"reopened": true}, 0, 1],
		"open and reopened": [{"closed": false, "reopened": true}, 1, 0],
	}
	result := fence with input.record as object.union(_sound, change)
	count(result.deny) == errors
	count(result.warn) == warnings
}
