package publish_gate.route_gate_test

import future.keywords.not

import data.publish_gate.route_gate

_sound := {
	"route": "fix_pr",
	"external_write_gate": {
		"required_before": ["external_pr_creation", "external_review_request", "merge", "publish"],
	},
}

_cases := {
	"sound": [{}, set()],
	"without external_pr_creation": [
		{"external_write_gate": {"required_before": ["external_review_request", "merge", "publish"]}},
		{["external_write_gate", "required_before"]},
	],
	"without external_review_request": [
		{"external_write_gate": {"required_before": ["external_pr_creation", "merge", "publish"]}},
		{["external_write_gate", "required_before"]},
	],
	"without merge": [
		{
			"external_write_gate": {
				"required_before": ["external_pr_creation", "external_review_request", "publish"],
			},
		},
		{["external_write_gate", "required_before"]},
	],
	"without publish": [
		{"external_write_gate": {"required_before": ["external_pr_creation", "external_review_request", "merge"]}},
		{["external_write_gate", "required_before"]},
	],
	"gated comment": [
		{"route": "comment_only", "external_write_gate": {"required_before": ["external_issue_comment"]}},
		set(),
	],
	"ungated comment": [
		{"route": "comment_only", "external_write_gate": null},
		{["external_write_gate", "required_before"]},
	],
	"triage": [{"route": "triage_only", "external_write_gate": null}, set()],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := route_gate with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
