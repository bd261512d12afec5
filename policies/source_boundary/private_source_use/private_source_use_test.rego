package source_boundary.private_source_use_test

import future.keywords.not

import data.smokegate.given
import data.source_boundary.private_source_use

_surface := {
	"angle_candidates": [{"decision": "draft", "source_item_ids": ["s"]}],
	"draft_items": [{"source_map": [{"source_item_id": "s"}]}],
}

test_sources[name] if {
	some name, [fields, places] in {
		"public": [
			{"source_items": [{"source_item_id": "s", "source_status": "public", "allowed_use": "metadata_only"}]},
			[],
		],
		"private": [
			{"source_items": [{"source_item_id": "s", "source_status": "private_needs_review"}]},
			["angle_candidates/0/source_item_ids/0", "draft_items/0/source_map/0/source_item_id"],
		],
		"unpublished": [
			{"source_items": [{"source_item_id": "s", "source_status": "unpublished"}]},
			["angle_candidates/0/source_item_ids/0", "draft_items/0/source_map/0/source_item_id"],
		],
		"forbidden status": [
			{"source_items": [{"source_item_id": "s", "source_status": "forbidden_for_public_surface"}]},
			["angle_candidates/0/source_item_ids/0", "draft_items/0/source_map/0/source_item_id"],
		],
		"forbidden use": [
			{"source_items": [{"source_item_id": "s", "allowed_use": "forbidden"}]},
			["angle_candidates/0/source_item_ids/0", "draft_items/0/source_map/0/source_item_id"],
		],
		"another source": [{"source_items": [{"source_item_id": "other", "allowed_use": "forbidden"}]}, []],
		"held angle": [
			{
				"source_items": [{"source_item_id": "s", "allowed_use": "forbidden"}],
				"angle_candidates": [{"decision": "hold", "source_item_ids": ["s"]}],
			},
			["draft_items/0/source_map/0/source_item_id"],
		],
	}
	record := given.record("content_ops_surface_v0", object.union(_surface, fields))
	given.places(private_source_use.deny) == sort(places) with input as record
}
