package review.tested_revision_test

import future.keywords.not

import data.review.tested_revision

_sound := {
	"statement": "aaaaaaa",
	"named": "aaaaaaa",
	"commit": "a1",
	"head": "a1",
	"patch_id": "",
	"head_patch_id": "",
}

test_findings[name] if {
	some name, [change, errors, warnings] in {
		"the head": [{}, 0, 0],
		"no commit": [{"named": "", "commit": ""}, 1, 0],
		"unknown": [{"commit": ""}, 1, 0],
		"rebased": [{"commit": "b2", "patch_id": "p", "head_patch_id": "p"}, 0, 0],
		"edited since": [{"commit": "b2", "patch_id": "p", "head_patch_id": "q"}, 1, 0],
		"no patch": [{"commit": "b2"}, 1, 0],
		"uncommitted": [{"statement": "aaaaaaa plus uncommitted changes"}, 0, 1],
	}
	result := tested_revision with input.record as object.union(_sound, change)
	count(result.deny) == errors
	count(result.warn) == warnings
}
