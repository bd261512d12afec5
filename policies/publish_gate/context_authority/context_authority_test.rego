package publish_gate.context_authority_test

import future.keywords.not

import data.publish_gate.context_authority

_sound := {
	"route_overridden": false,
	"repository_at_revision_is_primary": true,
	"memory_requires_repository_verification": true,
	"external_expert_is_advisory": true,
}

_cases := {
	"sound": [{}, set()],
	"overridden": [{"route_overridden": true}, {["route_overridden"]}],
	"guards off": [
		{
			"repository_at_revision_is_primary": false,
			"memory_requires_repository_verification": null,
			"external_expert_is_advisory": "true",
		},
		{
			["repository_at_revision_is_primary"],
			["memory_requires_repository_verification"],
			["external_expert_is_advisory"],
		},
	],
	"confirmed memory": [{"confirmed_count": 1, "patch_influence_allowed_count": 1}, set()],
	"unconfirmed memory": [
		{"confirmed_count": 0, "patch_influence_allowed_count": 1, "verified_decision_influence_count": 1},
		{["patch_influence_allowed_count"], ["verified_decision_influence_count"]},
	],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := context_authority with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
