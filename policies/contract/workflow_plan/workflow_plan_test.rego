package contract.workflow_plan_test

import future.keywords.not

import data.contract.workflow_plan

_sound := {
	"resolution_route_candidates": [{"route": "fix_pr"}, {"route": "comment_only"}, {"route": "triage_only"}],
	"candidate_fix_workflow_allowed": true,
	"candidate_preflight": {"decision": {"candidate_runnable": true}},
	"review_packet_preview": {"ready": false},
}

_cases := {
	"sound": [{}, set()],
	"without fix_pr": [
		{"resolution_route_candidates": [{"route": "comment_only"}, {"route": "triage_only"}]},
		{["resolution_route_candidates"]},
	],
	"without comment_only": [
		{"resolution_route_candidates": [{"route": "fix_pr"}, {"route": "triage_only"}]},
		{["resolution_route_candidates"]},
	],
	"without triage_only": [
		{"resolution_route_candidates": [{"route": "fix_pr"}, {"route": "comment_only"}]},
		{["resolution_route_candidates"]},
	],
	"not runnable": [
		{"candidate_preflight": {"decision": {"candidate_runnable": false}}},
		{["candidate_fix_workflow_allowed"]},
	],
	"not allowed": [
		{
			"candidate_preflight": {"decision": {"candidate_runnable": false}},
			"candidate_fix_workflow_allowed": false,
		},
		set(),
	],
	"ready": [{"review_packet_preview": {"ready": true}}, {["review_packet_preview", "ready"]}],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := workflow_plan with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
