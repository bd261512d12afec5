package docs.link_test

import future.keywords.not

import data.docs.link

_sound := {"target": "a.md", "existing": "A.md"}

test_findings[name] if {
	some name, [change, errors] in {
		"missing": [{"reaches": "nothing"}, 1],
		"above the root": [{"reaches": "outside"}, 1],
		"other case": [{"reaches": "other_case"}, 1],
		"path exists": [{"reaches": "page"}, 0],
	}
	result := link with input.record as object.union(_sound, change)
	count(result.deny) == errors
}
