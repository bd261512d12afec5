package publish_gate.write_authority_test

import future.keywords.not

import data.publish_gate.write_authority

_sound := {
	"required_before": ["merge", "publish"],
	"authorized_before": ["publish"],
	"blocked_before": ["merge"],
	"satisfied": false,
	"authority_projection_resolved": true,
	"authority_source": "goal_checkpointed_boundary_authority",
}

_cases := {
	"sound": [{}, set(), set()],
	"waiting with no authority": [
		{"authorized_before": [], "blocked_before": ["merge", "publish"], "authority_projection_resolved": false},
		set(),
		set(),
	],
	"undecided": [{"authorized_before": []}, {["required_before", 1]}, set()],
	"both": [{"blocked_before": ["merge", "publish"]}, {["required_before", 1]}, set()],
	"not required": [{"required_before": []}, {["authorized_before", 0], ["blocked_before", 0]}, set()],
	"satisfied by publish alone": [{"satisfied": true}, {["satisfied"]}, set()],
	"unsatisfied with nothing blocked": [
		{"required_before": ["publish"], "blocked_before": []},
		{["satisfied"]},
		set(),
	],
	"merge granted": [
		{"authorized_before": ["merge", "publish"], "blocked_before": [], "satisfied": true},
		set(),
		{["authorized_before"]},
	],
	"merge unresolved": [
		{
			"authorized_before": ["merge", "publish"],
			"blocked_before": [],
			"satisfied": true,
			"authority_projection_resolved": false,
		},
		{["authorized_before"]},
		set(),
	],
	"no source": [{"authority_source": "not_available"}, {["authorized_before"]}, set()],
}

test_findings[name] if {
	some name, [change, errors, warnings] in _cases
	result := write_authority with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
	{finding.path | some finding in result.warn} == warnings
}
