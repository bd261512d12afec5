package source_boundary.grounded_context_test

import future.keywords.not

import data.source_boundary.grounded_context

_sound := {
	"provided": true,
	"context_status": "grounded",
	"sources": [
		{
			"source_id": "a",
			"trust": "verified",
			"freshness": "current",
			"supports": ["change_scope", "reproduction", "validation"],
		},
	],
	"coverage": {
		"change_scope": {"status": "grounded", "source_refs": ["a"]},
		"reproduction": {"status": "grounded", "source_refs": ["a"]},
		"validation": {"status": "grounded", "source_refs": ["a"]},
	},
	"unresolved_required_aspects": [],
}

_cases := {
	"sound": [{}, set()],
	"authoritative": [
		{
			"sources": [
				{
					"source_id": "a",
					"trust": "authoritative",
					"freshness": "current",
					"supports": ["change_scope", "reproduction", "validation"],
				},
			],
		},
		set(),
	],
	"stale": [
		{
			"sources": [
				{
					"source_id": "a",
					"trust": "verified",
					"freshness": "stale",
					"supports": ["change_scope", "reproduction", "validation"],
				},
			],
		},
		{
			["coverage", "change_scope", "status"],
			["coverage", "reproduction", "status"],
			["coverage", "validation", "status"],
			["context_status"],
			["unresolved_required_aspects"],
		},
	],
	"advisory": [
		{
			"sources": [
				{
					"source_id": "a",
					"trust": "advisory",
					"freshness": "current",
					"supports": ["change_scope", "reproduction", "validation"],
				},
			],
		},
		{
			["coverage", "change_scope", "status"],
			["coverage", "reproduction", "status"],
			["coverage", "validation", "status"],
			["context_status"],
			["unresolved_required_aspects"],
		},
	],
	"ungrounded": [
		{
			"context_status": "ungrounded",
			"sources": [
				{
					"source_id": "a",
					"trust": "advisory",
					"freshness": "current",
					"supports": ["change_scope", "reproduction", "validation"],
				},
			],
			"coverage": {
				"change_scope": {"status": "advisory", "source_refs": ["a"]},
				"reproduction": {"status": "advisory", "source_refs": ["a"]},
				"validation": {"status": "advisory", "source_refs": ["a"]},
			},
			"unresolved_required_aspects": ["change_scope", "reproduction", "validation"],
		},
		set(),
	],
	"partial": [
		{
			"context_status": "partial",
			"sources": [
				{
					"source_id": "a",
					"trust": "verified",
					"freshness": "current",
					"supports": ["change_scope", "reproduction"],
				},
			],
			"coverage": {"validation": {"status": "missing", "source_refs": []}},
			"unresolved_required_aspects": ["validation"],
		},
		set(),
	],
	"not provided": [
		{
			"provided": false,
			"context_status": "not_provided",
			"sources": [],
			"coverage": {
				"change_scope": {"status": "missing", "source_refs": []},
				"reproduction": {"status": "missing", "source_refs": []},
				"validation": {"status": "missing", "source_refs": []},
			},
			"unresolved_required_aspects": ["change_scope", "reproduction", "validation"],
		},
		set(),
	],
	"provided empty": [
		{
			"context_status": "ungrounded",
			"sources": [],
			"coverage": {
				"change_scope": {"status": "missing", "source_refs": []},
				"reproduction": {"status": "missing", "source_refs": []},
				"validation": {"status": "missing", "source_refs": []},
			},
			"unresolved_required_aspects": ["change_scope", "reproduction", "validation"],
		},
		set(),
	],
	"sources said to be absent": [{"provided": false, "context_status": "not_provided"}, {["context_status"]}],
	"no coverage": [
		{"coverage": null},
		{
			["coverage", "change_scope", "status"],
			["coverage", "reproduction", "status"],
			["coverage", "validation", "status"],
		},
	],
	"invented aspect": [
		{"coverage": {"ownership": {"status": "grounded", "source_refs": ["a"]}}},
		{["coverage", "ownership", "status"], ["coverage", "ownership", "source_refs", 0]},
	],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := grounded_context with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
