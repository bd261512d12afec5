package publish_gate.pack_detection_test

import future.keywords.not

import data.publish_gate.pack_detection

_sound := {
	"requires_owner_or_registry_decision": true,
	"autonomy": "suggest_only",
	"allowed_next_action": "suggest_enablement",
	"enabled": false,
	"metric_found": true,
}

_cases := {
	"sound": [{}, set()],
	"granting": [
		{
			"requires_owner_or_registry_decision": false,
			"autonomy": "advisory",
			"allowed_next_action": "enable_pack",
			"enabled": true,
			"launch_granted": true,
		},
		{
			["requires_owner_or_registry_decision"],
			["autonomy"],
			["allowed_next_action"],
			["enabled"],
			["launch_granted"],
		},
	],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := pack_detection with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
