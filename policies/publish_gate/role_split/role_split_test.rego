package publish_gate.role_split_test

import future.keywords.not

import data.publish_gate.role_split

_sound := {
	"loopx_maintainer": {"owns": ["anchor selection", "boundary policy", "metric board", "showcase graduation"]},
	"partner_solver": {
		"owns": ["solver execution proposal", "implementation attempt when authorized", "compact result handoff"],
	},
	"repo_maintainer": {
		"owns": ["repository review decision", "public comment or PR acceptance", "merge or rejection outcome"],
	},
	"human_reviewer": {"owns": ["value score", "quality score", "attention-cost feedback"]},
}

_cases := {
	"sound": [{}, set()],
	"solver takes over": [
		{"partner_solver": {"owns": ["Merge", "metric_board", "quality score", "a patch fit to merge"]}},
		{["partner_solver", "owns", 0], ["partner_solver", "owns", 1], ["partner_solver", "owns", 2]},
	],
	"reviewer implements": [
		{"human_reviewer": {"owns": ["implementation attempt"]}},
		{["human_reviewer", "owns", 0]},
	],
	"shared duty": [
		{"partner_solver": {"owns": ["release notes"]}, "human_reviewer": {"owns": ["Release notes", 7]}},
		{["partner_solver", "owns", 0], ["human_reviewer", "owns", 0]},
	],
	"solver publishes": [
		{"partner_solver": {"owns": ["Publication"]}, "repo_maintainer": {"owns": ["publishing a release"]}},
		{["partner_solver", "owns", 0]},
	],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := role_split with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
