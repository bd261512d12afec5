package publish_gate.automatic_capture_test

import future.keywords.not

import data.publish_gate.automatic_capture

_sound := {
	"automatic_capture": false,
	"automatic_capture_enabled": false,
	"automatic_capture_performed": false,
	"writeback_performed": false,
}

_cases := {
	"sound": [{}, set()],
	"unapproved": [
		{
			"automatic_capture": true,
			"automatic_capture_enabled": true,
			"automatic_capture_performed": true,
			"writeback_performed": true,
			"owner_approved": false,
			"owner_approval_ref": "",
		},
		{
			["automatic_capture"],
			["automatic_capture_enabled"],
			["automatic_capture_performed"],
			["writeback_performed"],
		},
	],
	"approved by reference": [{"automatic_capture": true, "owner_approval_ref": "todo_memory_gate"}, set()],
	"approved by flag": [{"automatic_capture": true, "owner_approved": true}, set()],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := automatic_capture with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
