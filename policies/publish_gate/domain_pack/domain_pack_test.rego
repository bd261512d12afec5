package publish_gate.domain_pack_test

import future.keywords.not

import data.publish_gate.domain_pack

_sound := {
	"parent": {"mode": "registry"},
	"record": {
		"enabled": false,
		"autonomy": "suggest_only",
		"allowed_actions": ["ingest_metrics"],
		"disabled_actions": ["launch_training_job"],
		"authority_boundary": {"launch_authority": "disabled_until_owner_decision"},
	},
}

_cases := {
	"sound": [{}, set()],
	"advising while off": [{"record": {"autonomy": "advisory"}}, {["autonomy"]}],
	"delivering while off": [
		{
			"record": {
				"enabled": false,
				"autonomy": "delivery",
				"authority_boundary": {"launch_authority": "registry_delivery_mode"},
			},
		},
		{["autonomy"]},
	],
	"advising": [{"record": {"enabled": true, "autonomy": "advisory"}}, set()],
	"delivering": [
		{
			"record": {
				"enabled": true,
				"autonomy": "delivery",
				"authority_boundary": {"launch_authority": "registry_delivery_mode"},
				"allowed_actions": ["stop_job"],
			},
		},
		set(),
	],
	"delivering unauthorized": [{"record": {"enabled": true, "autonomy": "delivery"}}, {["autonomy"]}],
	"delivering by detection": [
		{
			"record": {
				"enabled": true,
				"autonomy": "delivery",
				"authority_boundary": {"launch_authority": "auto_detected"},
			},
		},
		{["autonomy"], ["authority_boundary", "launch_authority"]},
	],
	"off by default": [{"parent": {"mode": "default_off_preview"}}, set()],
	"on by default": [{"parent": {"mode": "default_off_preview"}, "record": {"enabled": true}}, {["enabled"]}],
	"disabled action": [
		{
			"record": {
				"enabled": true,
				"autonomy": "delivery",
				"authority_boundary": {"launch_authority": "registry_delivery_mode"},
				"allowed_actions": ["launch_training_job"],
			},
		},
		{["allowed_actions", 0]},
	],
	"delivery action": [{"record": {"allowed_actions": [7, "sync_to_production"]}}, {["allowed_actions", 1]}],
	"its own authority": [
		{"record": {"authority_boundary": {"production_authority": "agent"}}},
		{["authority_boundary", "production_authority"]},
	],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := domain_pack with input as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
