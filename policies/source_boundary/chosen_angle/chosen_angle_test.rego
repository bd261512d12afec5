package source_boundary.chosen_angle_test

import future.keywords.not

import data.smokegate.given
import data.source_boundary.chosen_angle

test_decisions[name] if {
	some name, [fields, places] in {
		"chosen": [
			{
				"angle_candidates": [{"angle_id": "a", "decision": "draft"}],
				"draft_items": [{"angle_id": "a", "state": "draft"}],
			},
			[],
		],
		"rejected": [
			{
				"angle_candidates": [{"angle_id": "a", "decision": "reject"}],
				"draft_items": [{"angle_id": "a", "state": "draft"}],
			},
			["draft_items/0/angle_id"],
		],
		"rejected and blocked": [
			{
				"angle_candidates": [{"angle_id": "a", "decision": "reject"}],
				"draft_items": [{"angle_id": "a", "state": "blocked"}],
			},
			["draft_items/0/angle_id"],
		],
		"held": [
			{
				"angle_candidates": [{"angle_id": "a", "decision": "hold"}],
				"draft_items": [{"angle_id": "a", "state": "outline"}],
			},
			["draft_items/0/angle_id"],
		],
		"under review": [
			{
				"angle_candidates": [{"angle_id": "a", "decision": "needs_review"}],
				"draft_items": [{"angle_id": "a", "state": "draft"}],
			},
			["draft_items/0/angle_id"],
		],
		"held and blocked": [
			{
				"angle_candidates": [{"angle_id": "a", "decision": "hold"}],
				"draft_items": [{"angle_id": "a", "state": "blocked"}],
			},
			[],
		],
		"another angle": [
			{
				"angle_candidates": [{"angle_id": "b", "decision": "reject"}],
				"draft_items": [{"angle_id": "a", "state": "draft"}],
			},
			[],
		],
	}
	record := given.record("content_ops_surface_v0", fields)
	given.places(chosen_angle.deny) == sort(places) with input as record
}
