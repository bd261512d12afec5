package source_boundary.grounded_fix_test

import future.keywords.not

import data.source_boundary.grounded_fix

_sound := {
	"decision": {"route": "fix_pr"},
	"observation": {"repository_context": {"context_status": "grounded", "context_fingerprint": "c0ffee"}},
	"repository_context_effect": {
		"context_status": "grounded",
		"route_confidence": "grounded",
		"context_fingerprint": "c0ffee",
	},
}

_cases := {
	"sound": [{}, set(), set()],
	"overstated": [
		{"observation": {"repository_context": {"context_status": "partial"}}},
		{["repository_context_effect", "context_status"], ["repository_context_effect", "route_confidence"]},
		{["decision", "route"]},
	],
	"no context": [
		{
			"observation": null,
			"repository_context_effect": {
				"context_status": "not_provided",
				"route_confidence": "not_provided",
				"context_fingerprint": null,
			},
		},
		set(),
		{["decision", "route"]},
	],
	"ungrounded comment": [
		{
			"decision": {"route": "comment_only"},
			"observation": {"repository_context": {"context_status": "partial"}},
			"repository_context_effect": null,
		},
		set(),
		set(),
	],
	"another context": [
		{"repository_context_effect": {"context_fingerprint": "decade"}},
		{["repository_context_effect", "context_fingerprint"]},
		set(),
	],
}

test_findings[name] if {
	some name, [change, errors, warnings] in _cases
	result := grounded_fix with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
	{finding.path | some finding in result.warn} == warnings
}
