package review.value_test

import future.keywords.not

import data.review.value

_sound := {
	"label": "Result",
	"given": ["a"],
	"values": ["a", "b", "lone", "stop", "note"],
	"several": false,
	"open": false,
	"alone": ["lone"],
	"blocking": ["stop"],
	"notable": ["note"],
	"excludes": {"b": ["x"]},
	"reported": ["x"],
}

test_findings[name] if {
	some name, [change, errors, warnings] in {
		"sound": [{}, 0, 0],
		"sound and open": [{"open": true}, 0, 0],
		"no value": [{"given": []}, 1, 0],
		"unknown": [{"given": ["z"]}, 1, 0],
		"unknown but open": [{"given": ["z"], "open": true}, 0, 1],
		"two for one": [{"given": ["a", "note"]}, 1, 1],
		"one twice": [{"given": ["a", "a"]}, 0, 0],
		"several": [{"given": ["a", "note"], "several": true}, 0, 1],
		"alone": [{"given": ["lone"]}, 0, 0],
		"not alone": [{"given": ["lone", "a"], "several": true}, 1, 0],
		"blocking": [{"given": ["stop"]}, 1, 0],
		"contradicted": [{"given": ["b"]}, 0, 1],
		"not contradicted": [{"given": ["b"], "reported": ["y"]}, 0, 0],
	}
	result := value with input.record as object.union(_sound, change)
	count(result.deny) == errors
	count(result.warn) == warnings
}

test_the_hint_lists_the_values if {
	errors := value.deny with input.record as {"label": "Result", "given": [], "values": ["a", "b"]}
	{error.hint | some error in errors} == {"choose from a, b"}
}
