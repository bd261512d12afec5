package docs.pair_twin_test

import future.keywords.not

import data.docs.pair_twin

_sound := {"twin": "a.zh-CN.md", "required": true, "exists": true}

test_findings[name] if {
	some name, [change, warnings] in {
		"paired": [{}, 0],
		"alone": [{"exists": false}, 1],
		"may be alone": [{"exists": false, "required": false}, 0],
	}
	result := pair_twin with input.record as object.union(_sound, change)
	count(result.warn) == warnings
}
