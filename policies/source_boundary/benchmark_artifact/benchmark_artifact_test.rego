package source_boundary.benchmark_artifact_test

import future.keywords.not

import data.source_boundary.benchmark_artifact

_sound := {
	"basename": "run.public.json",
	"allowed_to_read": true,
	"private_raw_surface": false,
	"first_blocker": "",
	"clean": true,
	"classifications": [{"allowed_for_candidate_selection": true}],
}

_cases := {
	"sound": [{}, set()],
	"raw surface": [
		{"private_raw_surface": true, "artifact_allowed_to_read": true, "allowed_for_candidate_selection": true},
		{["allowed_to_read"], ["artifact_allowed_to_read"], ["allowed_for_candidate_selection"]},
	],
	"blocked": [{"first_blocker": "raw_private_surface"}, {["allowed_to_read"]}],
	"raw by name": [{"basename": "Trajectory.json"}, {["allowed_to_read"]}],
	"raw and refused": [{"basename": "task.md", "allowed_to_read": false}, set()],
	"document": [{"basename": "task.md", "source_kind": "public_doc"}, set()],
	"regression": [{"basename": "task.md", "source_kind": "public_regression"}, set()],
	"read": [
		{
			"read_boundary": {"files_opened": true, "task_text_read": false},
			"public_boundary": {"trajectory_read": "no", "intended_use": "preflight"},
		},
		{["read_boundary", "files_opened"], ["public_boundary", "trajectory_read"]},
	],
	"called clean": [{"classifications": [{"allowed_for_candidate_selection": false}]}, {["clean"]}],
	"not clean": [{"clean": false, "classifications": [{"allowed_for_candidate_selection": false}]}, set()],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := benchmark_artifact with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
