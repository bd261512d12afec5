package publish_gate.write_before_gate_test

import future.keywords.not

import data.publish_gate.write_before_gate

_sound := {"external_writes_performed": true, "authority_gate": {"satisfied": true}, "dry_run": false}

_cases := {
	"sound": [{}, set()],
	"waiting gate": [
		{
			"authority_gate": {"satisfied": false},
			"external_write_performed": true,
			"external_writes_performed": true,
			"review_request_performed": true,
			"comment_fallback_performed": true,
		},
		{
			["external_write_performed"],
			["external_writes_performed"],
			["review_request_performed"],
			["comment_fallback_performed"],
		},
	],
	"dry run": [{"dry_run": true}, {["external_writes_performed"]}],
	"waiting without a write": [
		{"authority_gate": {"satisfied": false}, "external_writes_performed": false},
		set(),
	],
	"asserted": [{"authority_gate": null, "external_write_authority_asserted": true}, set()],
	"not asserted": [
		{"authority_gate": null, "external_write_authority_asserted": false},
		{["external_writes_performed"]},
	],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := write_before_gate with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
