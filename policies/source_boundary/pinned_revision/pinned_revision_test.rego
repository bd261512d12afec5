package source_boundary.pinned_revision_test

import future.keywords.not

import data.source_boundary.pinned_revision

_sound := {"repository_revision": "4f2a9c1", "provided": true, "sources": []}

_cases := {
	"sound": [{}, set(), set()],
	"null": [{"repository_revision": null}, {["repository_revision"]}, set()],
	"a number": [{"repository_revision": 1234567}, {["repository_revision"]}, set()],
	"placeholder": [{"repository_revision": "<commit>"}, {["repository_revision"]}, set()],
	"branch": [{"repository_revision": "main"}, {["repository_revision"]}, set()],
	"zeros": [{"repository_revision": "0000000"}, {["repository_revision"]}, set()],
	"tag": [{"repository_revision": "v1.4.0"}, set(), {["repository_revision"]}],
	"no context": [{"repository_revision": null, "provided": false}, set(), set()],
	"sources said to be absent": [
		{"repository_revision": null, "provided": false, "sources": [{}]},
		{["repository_revision"]},
		set(),
	],
}

test_findings[name] if {
	some name, [change, errors, warnings] in _cases
	result := pinned_revision with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
	{finding.path | some finding in result.warn} == warnings
}
