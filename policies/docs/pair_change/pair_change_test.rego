package docs.pair_change_test

import future.keywords.not

import data.docs.pair_change

_sound := {"twin": "a.zh-CN.md"}

test_findings[name] if {
	some name, [change, errors] in {
		"both": [{"twin_changed": true}, 0],
		"one": [{"twin_changed": false}, 1],
	}
	result := pair_change with input.record as object.union(_sound, change)
	count(result.deny) == errors
}
