package source_boundary.unknown_freshness_test

import future.keywords.not

import data.smokegate.given
import data.source_boundary.unknown_freshness

test_citations[name] if {
	some name, [fields, places] in {
		"unknown": [
			{
				"source_items": [{"source_item_id": "s", "freshness": "unknown"}],
				"draft_items": [{"source_map": [{"source_item_id": "s"}]}],
			},
			["draft_items/0/source_map/0/source_item_id"],
		],
		"fresh": [
			{
				"source_items": [{"source_item_id": "s", "freshness": "fresh"}],
				"draft_items": [{"source_map": [{"source_item_id": "s"}]}],
			},
			[],
		],
		"not cited": [
			{
				"source_items": [{"source_item_id": "other", "freshness": "unknown"}],
				"draft_items": [{"source_map": [{"source_item_id": "s"}]}],
			},
			[],
		],
	}
	record := given.record("content_ops_surface_v0", fields)
	given.places(unknown_freshness.warn) == sort(places) with input as record
}
