package publish_gate.plan_only_test

import future.keywords.not

import data.publish_gate.plan_only

_sound := {
	"would_write": false,
	"would_write_todo": false,
	"live_read_allowed_by_default": false,
	"requires_user_gate_before_external_write": true,
	"requires_explicit_authorization": true,
	"external_remote_used": false,
	"recommendation_is_assignment": false,
	"external_review_request_authority_required": true,
}

_cases := {
	"sound": [{}, set()],
	"all reversed": [
		{
			"would_write": true,
			"would_write_todo": true,
			"live_read_allowed_by_default": true,
			"requires_user_gate_before_external_write": false,
			"requires_explicit_authorization": false,
			"external_remote_used": true,
			"recommendation_is_assignment": true,
			"external_review_request_authority_required": false,
		},
		{
			["would_write"],
			["would_write_todo"],
			["live_read_allowed_by_default"],
			["requires_user_gate_before_external_write"],
			["requires_explicit_authorization"],
			["external_remote_used"],
			["recommendation_is_assignment"],
			["external_review_request_authority_required"],
		},
	],
	"not a boolean": [{"would_write": "false"}, {["would_write"]}],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := plan_only with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
