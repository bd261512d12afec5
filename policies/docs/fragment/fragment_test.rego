package docs.fragment_test

import future.keywords.not

import data.docs.fragment

_sound := {"target": "a.md#b"}

test_findings[name] if {
	some name, [change, errors] in {
		"only the page is found": [{"reaches": "page"}, 1],
		"the page is missing too": [{"reaches": "nothing"}, 0],
	}
	result := fragment with input.record as object.union(_sound, change)
	count(result.deny) == errors
}
