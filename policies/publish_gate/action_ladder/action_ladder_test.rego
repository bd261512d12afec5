package publish_gate.action_ladder_test

import future.keywords.not

import data.publish_gate.action_ladder

_sound := {"current_level": "showcase", "next_gate": "none"}

_cases := {
	"sound": [{}, set()],
	"triage before source_boundary": [{"current_level": "triage", "next_gate": "source_boundary"}, set()],
	"reproduce before source_boundary": [
		{"current_level": "reproduce", "next_gate": "source_boundary"},
		{["current_level"]},
	],
	"reproduce before owner_route": [{"current_level": "reproduce", "next_gate": "owner_route"}, set()],
	"draft_plan before owner_route": [
		{"current_level": "draft_plan", "next_gate": "owner_route"},
		{["current_level"]},
	],
	"prepare_patch before validation": [{"current_level": "prepare_patch", "next_gate": "validation"}, set()],
	"publish before validation": [{"current_level": "publish", "next_gate": "validation"}, {["current_level"]}],
	"prepare_patch before publish": [{"current_level": "prepare_patch", "next_gate": "publish"}, set()],
	"publish before publish": [{"current_level": "publish", "next_gate": "publish"}, {["current_level"]}],
	"publish before showcase": [{"current_level": "publish", "next_gate": "showcase"}, set()],
	"showcase before showcase": [{"current_level": "showcase", "next_gate": "showcase"}, {["current_level"]}],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := action_ladder with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
