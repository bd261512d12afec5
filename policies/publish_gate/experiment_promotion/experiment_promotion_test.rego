package publish_gate.experiment_promotion_test

import future.keywords.not

import data.publish_gate.experiment_promotion

_sound := {
	"comparison": {"primary_metric_delta": {"primary_metric_status": "improved"}, "guardrail_status": "clean"},
	"decision": {"promotion_eligible": true, "requires_owner_or_registry_gate": true},
}

_cases := {
	"sound": [{}, set()],
	"flat": [
		{"comparison": {"primary_metric_delta": {"primary_metric_status": "flat"}}},
		{["decision", "promotion_eligible"]},
	],
	"guardrail warning": [{"comparison": {"guardrail_status": "warning"}}, {["decision", "promotion_eligible"]}],
	"ungated": [
		{"decision": {"requires_owner_or_registry_gate": false}},
		{["decision", "requires_owner_or_registry_gate"]},
	],
	"not eligible": [
		{"decision": {"promotion_eligible": false, "requires_owner_or_registry_gate": false}, "comparison": null},
		set(),
	],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := experiment_promotion with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
