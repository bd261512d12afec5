package source_boundary.source_label_test

import future.keywords.not

import data.smokegate.given
import data.source_boundary.source_label

test_labels[name] if {
	some name, [fields, places] in {
		"public": [
			{
				"source_status": "public",
				"allowed_use": "summarize_and_transform",
				"access_mode": "public_metadata_only",
			},
			[],
		],
		"private": [
			{
				"source_status": "private_needs_review",
				"allowed_use": "metadata_only",
				"access_mode": "private_metadata_only",
			},
			[],
		],
		"private, summarised": [
			{"source_status": "private_needs_review", "allowed_use": "summarize_and_transform"},
			["allowed_use"],
		],
		"private, read in public": [
			{"source_status": "unpublished", "access_mode": "public_metadata_only"},
			["access_mode"],
		],
		"private connector": [
			{"source_status": "synthetic_public_safe", "access_mode": "private_metadata_only"},
			["source_status"],
		],
		"gate waits": [
			{"source_status": "public", "owner_gate": {"status": "blocked_until_user_approval"}},
			["source_status"],
		],
		"gate denied": [{"source_status": "public", "owner_gate": {"status": "denied"}}, ["source_status"]],
		"gate sent back": [
			{"source_status": "public", "owner_gate": {"status": "needs_revision"}},
			["source_status"],
		],
		"gate approved": [{"source_status": "public", "owner_gate": {"status": "approved"}}, []],
	}
	record := given.record("connector_trial_v0", fields)
	given.places(source_label.deny) == sort(places) with input as record
}
