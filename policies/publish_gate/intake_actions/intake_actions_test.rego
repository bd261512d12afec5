package publish_gate.intake_actions_test

import future.keywords.not

import data.publish_gate.intake_actions

_sound := {
	"candidate": {"source_status": "public"},
	"repo_fit": {"maintainer_interest": "confirmed"},
	"allowed_actions": {
		"observe": true,
		"triage": true,
		"reproduce": true,
		"draft_plan": true,
		"prepare_patch": true,
		"open_pr": true,
		"post_comment": true,
	},
	"owner_routing": {"route_owner": "human", "review_required_before": ["patch", "public_comment"]},
}

_cases := {
	"sound": [{}, set()],
	"without observe": [{"allowed_actions": {"observe": false}}, {["allowed_actions", "triage"]}],
	"without triage": [
		{"allowed_actions": {"triage": false}},
		{["allowed_actions", "reproduce"], ["allowed_actions", "post_comment"]},
	],
	"without reproduce": [{"allowed_actions": {"reproduce": false}}, {["allowed_actions", "draft_plan"]}],
	"without draft_plan": [{"allowed_actions": {"draft_plan": false}}, {["allowed_actions", "prepare_patch"]}],
	"without prepare_patch": [{"allowed_actions": {"prepare_patch": false}}, {["allowed_actions", "open_pr"]}],
	"private": [
		{"candidate": {"source_status": "private"}},
		{
			["allowed_actions", "triage"],
			["allowed_actions", "reproduce"],
			["allowed_actions", "draft_plan"],
			["allowed_actions", "prepare_patch"],
			["allowed_actions", "open_pr"],
			["allowed_actions", "post_comment"],
		},
	],
	"forbidden": [
		{"candidate": {"source_status": "forbidden"}},
		{
			["allowed_actions", "triage"],
			["allowed_actions", "reproduce"],
			["allowed_actions", "draft_plan"],
			["allowed_actions", "prepare_patch"],
			["allowed_actions", "open_pr"],
			["allowed_actions", "post_comment"],
		},
	],
	"unreviewed": [
		{"candidate": {"source_status": "needs_review"}},
		{
			["allowed_actions", "reproduce"],
			["allowed_actions", "draft_plan"],
			["allowed_actions", "prepare_patch"],
			["allowed_actions", "open_pr"],
			["allowed_actions", "post_comment"],
		},
	],
	"declined": [
		{"repo_fit": {"maintainer_interest": "rejected"}},
		{
			["allowed_actions", "reproduce"],
			["allowed_actions", "draft_plan"],
			["allowed_actions", "prepare_patch"],
			["allowed_actions", "open_pr"],
			["allowed_actions", "post_comment"],
		},
	],
	"likely interest": [
		{"repo_fit": {"maintainer_interest": "likely"}},
		{["allowed_actions", "open_pr"], ["allowed_actions", "post_comment"]},
	],
	"unknown interest": [
		{"repo_fit": {"maintainer_interest": "unknown"}},
		{["allowed_actions", "open_pr"], ["allowed_actions", "post_comment"]},
	],
	"no owner": [
		{"owner_routing": {"route_owner": "unknown"}},
		{
			["allowed_actions", "draft_plan"],
			["allowed_actions", "prepare_patch"],
			["allowed_actions", "open_pr"],
			["allowed_actions", "post_comment"],
		},
	],
	"no review": [
		{"owner_routing": {"review_required_before": []}},
		{["allowed_actions", "prepare_patch"], ["allowed_actions", "post_comment"]},
	],
	"nothing posted": [
		{
			"repo_fit": {"maintainer_interest": "likely"},
			"allowed_actions": {"open_pr": false, "post_comment": false},
		},
		set(),
	],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := intake_actions with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
