package contract.feasibility_route_test

import future.keywords.not

import data.contract.feasibility_route

_sound := {
	"observation": {
		"repo": "acme/lamp",
		"issue_ref": "issues_7",
		"scope_class": "bounded",
		"reproduction_status": "confirmed",
		"reproduction_label": "flicker test",
		"validation_label": "unit tests",
		"comment_value": "none",
	},
	"decision": {"route": "fix_pr"},
	"transition": {
		"route": "fix_pr",
		"decision": "runnable_successor",
		"no_followup": false,
		"projected_todo": {"target_key": "issue-fix:acme/lamp:issues_7"},
	},
}

_cases := {
	"sound": [{}, set()],
	"uncertain and missing": [
		{"observation": {"scope_class": "uncertain", "reproduction_status": "missing", "reproduction_label": null}},
		{["observation", "scope_class"], ["observation", "reproduction_status"]},
	],
	"oversized and blocked": [
		{"observation": {"scope_class": "oversized", "reproduction_status": "blocked"}},
		{["observation", "scope_class"], ["observation", "reproduction_status"]},
	],
	"no labels": [
		{"observation": {"reproduction_label": null, "validation_label": "<label>"}},
		{["observation", "reproduction_label"], ["observation", "validation_label"]},
	],
	"unnamed plan": [
		{"observation": {"reproduction_status": "planned", "reproduction_label": ""}},
		{["observation", "reproduction_label"]},
	],
	"useful comment": [
		{
			"decision": {"route": "comment_only"},
			"transition": {"route": "comment_only"},
			"observation": {
				"comment_value": "diagnosis",
				"scope_class": "oversized",
				"reproduction_status": "missing",
				"validation_label": null,
			},
		},
		set(),
	],
	"empty comment without a todo": [
		{"decision": {"route": "comment_only"}, "transition": {"route": "comment_only", "projected_todo": null}},
		{["observation", "comment_value"], ["transition", "projected_todo"]},
	],
	"todo for another issue": [{"observation": {"issue_ref": "issues_8"}}, {["transition", "projected_todo"]}],
	"routes differ": [{"transition": {"route": "triage_only"}}, {["transition", "route"]}],
	"fix that ends": [
		{"transition": {"decision": "no_followup", "no_followup": true}},
		{["transition", "decision"], ["transition", "no_followup"]},
	],
	"triage": [
		{
			"decision": {"route": "triage_only"},
			"transition": {
				"route": "triage_only",
				"decision": "no_followup",
				"no_followup": true,
				"projected_todo": null,
			},
		},
		set(),
	],
	"triage that goes on": [
		{"decision": {"route": "triage_only"}, "transition": {"route": "triage_only"}},
		{["transition", "decision"], ["transition", "no_followup"], ["transition", "projected_todo"]},
	],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := feasibility_route with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
