package review.checklist_test

import future.keywords.not

import data.review.checklist

_sound := {"name": "Checklist"}

test_findings[name] if {
	some name, [change, errors, warnings] in {
		"ticked": [{"ticked": true}, 0, 0],
		"not ticked": [{"ticked": false}, 1, 0],
		"complete": [{"boxes": 5, "wanted": 5}, 0, 0],
		"longer": [{"boxes": 6, "wanted": 5}, 0, 0],
		"item removed": [{"boxes": 4, "wanted": 5}, 0, 1],
	}
	result := checklist with input.record as object.union(_sound, change)
	count(result.deny) == errors
	count(result.warn) == warnings
}
