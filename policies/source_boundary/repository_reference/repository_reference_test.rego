package source_boundary.repository_reference_test

import future.keywords.not

import data.source_boundary.repository_reference

_sound := {
	"type": "issue_fix_repository_context_source_v0",
	"record": {
		"reference": "docs/a..b.md",
		"source_ref": "https://example.com/pull/9#review-1",
		"files_changed": ["lamp/dim.go", 7],
	},
}

_cases := {
	"sound": [{}, set()],
	"every field": [
		{
			"record": {
				"reference": "../x",
				"source_ref": "../x",
				"related_code_hint": "../x",
				"case_page": "../x",
				"candidate_path_globs": ["a", "../x"],
				"files_changed": ["a", "../x"],
				"changed_files": ["a", "../x"],
			},
		},
		{
			["reference"],
			["source_ref"],
			["related_code_hint"],
			["case_page"],
			["candidate_path_globs", 1],
			["files_changed", 1],
			["changed_files", 1],
		},
	],
	"absolute": [{"record": {"reference": " /x.go"}}, {["reference"]}],
	"drive": [{"record": {"reference": "C:\\x.go"}}, {["reference"]}],
	"climbing with a backslash": [{"record": {"reference": "a\\..\\..\\x"}}, {["reference"]}],
	"http": [{"record": {"reference": "http://example.com/a"}}, {["reference"]}],
	"query": [{"record": {"reference": "https://example.com/a?b=1"}}, {["reference"]}],
	"host with no domain": [{"record": {"reference": "https://wiki/a"}}, {["reference"]}],
	"local domain": [{"record": {"reference": "https://wiki.lan/a"}}, {["reference"]}],
	"placeholder": [{"record": {"reference": "<test-path>"}}, {["reference"]}],
	"memory": [{"record": {"reference": "memory:lesson-3"}}, set()],
	"placeholder hint": [{"type": "issue_meta_surface_item_v0", "record": {"related_code_hint": "<path>"}}, set()],
	"handoff": [
		{"record": {"test_target": "../x", "change_scope": ["../x"], "candidate_change_scope": ["../x"]}},
		{["test_target"], ["change_scope", 0], ["candidate_change_scope", 0]},
	],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := repository_reference with input as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
