package contract.patch_handoff_test

import future.keywords.not

import data.contract.patch_handoff

_sound := {
	"ready": true,
	"files_changed": ["a.go"],
	"validation_commands": ["go test"],
	"readiness_blockers": [],
	"repro_before": {"passed": false},
	"validation_after": {"passed": true},
	"passed": true,
	"executed": true,
	"exit_code": 0,
}

_cases := {
	"sound": [{}, set()],
	"ready with nothing": [
		{"files_changed": [], "validation_commands": [], "readiness_blockers": ["validation_not_run"]},
		{["files_changed"], ["validation_commands"], ["readiness_blockers"]},
	],
	"not ready": [
		{
			"ready": false,
			"fix_artifact_ready": false,
			"review_packet": {"ready": false},
			"files_changed": [],
			"validation_commands": [],
			"readiness_blockers": ["validation_not_run"],
			"repro_before": {"passed": true},
			"patch": {"patch_applied": false},
			"validation_after": {"passed": false},
			"caller_repo_branch": {"validation": {"passed": false}},
		},
		set(),
	],
	"unproven artifact": [
		{
			"ready": false,
			"fix_artifact_ready": true,
			"repro_before": {"passed": true},
			"patch": {"patch_applied": false},
			"validation_after": {"passed": false},
			"caller_repo_branch": {"validation": {"passed": false}},
		},
		{
			["repro_before", "passed"],
			["patch", "patch_applied"],
			["validation_after", "passed"],
			["caller_repo_branch", "validation", "passed"],
		},
	],
	"unproven branch": [
		{"ready": false, "review_packet": {"ready": true}, "caller_repo_branch": {"validation": {"passed": false}}},
		{["caller_repo_branch", "validation", "passed"]},
	],
	"passed unrun": [{"executed": false}, {["passed"]}],
	"passed with a failure": [{"exit_code": 1}, {["passed"]}],
	"failed": [{"exit_code": 1, "passed": false}, set()],
	"handed over unvalidated": [{"validation_done": false}, {["validation_done"]}],
	"handed over validated": [{"validation_done": true}, set()],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := patch_handoff with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
