package source_boundary.issue_source_test

import future.keywords.not

import data.source_boundary.issue_source

_sound := {
	"type": "issue_meta_surface_item_v0",
	"record": {"source_status": "synthetic", "allowed_action": "prepare_patch"},
}

_cases := {
	"sound": [{}, set(), set()],
	"private": [{"record": {"source_status": "private"}}, {["source_status"]}, set()],
	"unpublished": [{"record": {"source_status": "unpublished"}}, {["source_status"]}, set()],
	"forbidden": [{"record": {"source_status": "forbidden"}}, {["source_status"]}, set()],
	"forbidden_for_public_surface": [
		{"record": {"source_status": "forbidden_for_public_surface"}},
		{["source_status"]},
		set(),
	],
	"public intake": [
		{"type": "public_issue_metadata_fixture_v0", "record": {"source_status": "public"}},
		set(),
		set(),
	],
	"synthetic lane": [{"type": "issue_fix_intake_lane"}, {["source_status"]}, set()],
	"synthetic intake": [{"type": "public_issue_metadata_fixture_v0"}, {["source_status"]}, set()],
	"needs-review": [
		{"record": {"source_status": "needs-review", "allowed_action": "observe"}},
		set(),
		{["source_status"]},
	],
	"private_needs_review": [
		{"record": {"source_status": "private_needs_review", "allowed_action": "observe"}},
		set(),
		{["source_status"]},
	],
	"reproduce unreviewed": [
		{"record": {"source_status": "needs_review", "allowed_action": "reproduce"}},
		{["allowed_action"]},
		{["source_status"]},
	],
	"draft_plan unreviewed": [
		{"record": {"source_status": "needs_review", "allowed_action": "draft_plan"}},
		{["allowed_action"]},
		{["source_status"]},
	],
	"prepare_patch unreviewed": [
		{"record": {"source_status": "needs_review", "allowed_action": "prepare_patch"}},
		{["allowed_action"]},
		{["source_status"]},
	],
	"hand_off unreviewed": [
		{"record": {"source_status": "needs_review", "allowed_action": "hand_off"}},
		{["allowed_action"]},
		{["source_status"]},
	],
	"handoff unreviewed": [
		{"record": {"source_status": "needs_review", "allowed_action": "handoff"}},
		{["allowed_action"]},
		{["source_status"]},
	],
}

test_findings[name] if {
	some name, [change, errors, warnings] in _cases
	result := issue_source with input as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
	{finding.path | some finding in result.warn} == warnings
}
