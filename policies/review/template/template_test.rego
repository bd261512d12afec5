package review.template_test

import future.keywords.not

import data.review.template

_sound := {"part": "field", "name": "Run state", "need": "required", "state": "filled"}

test_findings[name] if {
	some name, [change, errors, warnings] in {
		"filled": [{}, 0, 0],
		"absent": [{"state": "absent"}, 1, 0],
		"empty": [{"state": "empty"}, 1, 0],
		"renamed": [{"state": "renamed"}, 0, 1],
		"expected": [{"state": "absent", "need": "expected"}, 0, 1],
		"optional": [{"state": "absent", "need": "optional"}, 0, 0],
	}
	result := template with input.record as object.union(_sound, change)
	count(result.deny) == errors
	count(result.warn) == warnings
}
