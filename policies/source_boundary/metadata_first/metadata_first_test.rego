package source_boundary.metadata_first_test

import future.keywords.not

import data.source_boundary.metadata_first

_sound := {"private_repo_state_read": false, "requires_private_repo_state": false}

_cases := {
	"sound": [{}, set()],
	"read": [
		{
			"dry_run": true,
			"private_repo_state_read": true,
			"requires_private_repo_state": null,
			"branch_plan": {"private_repo_state_read": true},
		},
		{["private_repo_state_read"], ["requires_private_repo_state"], ["branch_plan", "private_repo_state_read"]},
	],
	"executed": [{"dry_run": false, "private_repo_state_read": true}, set()],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := metadata_first with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
