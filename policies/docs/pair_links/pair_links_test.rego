package docs.pair_links_test

import future.keywords.not

import data.docs.pair_links

_sound := {"twin": "a.zh-CN.md", "address": "https://example.com/spec"}

test_findings[name] if {
	some name, [change, errors] in {
		"both": [{"cited_by_twin": true}, 0],
		"one": [{"cited_by_twin": false}, 1],
	}
	result := pair_links with input.record as object.union(_sound, change)
	count(result.deny) == errors
}
