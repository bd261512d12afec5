package source_boundary.terms_of_use_test

import future.keywords.not

import data.smokegate.given
import data.source_boundary.terms_of_use

test_uses[name] if {
	some name, [fields, places] in {
		"metadata as a premise": [
			{
				"source_items": [{"source_item_id": "s", "allowed_use": "metadata_only"}],
				"draft_items": [{"source_map": [{"source_item_id": "s", "use": "metadata-only premise"}]}],
			},
			[],
		],
		"metadata summarised": [
			{
				"source_items": [{"source_item_id": "s", "allowed_use": "metadata_only"}],
				"draft_items": [{"source_map": [{"source_item_id": "s", "use": "Summarized premise"}]}],
			},
			["draft_items/0/source_map/0/use"],
		],
		"metadata rewritten": [
			{
				"source_items": [{"source_item_id": "s", "allowed_use": "metadata_only"}],
				"draft_items": [{"source_map": [{"source_item_id": "s", "use": "rewritten"}]}],
			},
			["draft_items/0/source_map/0/use"],
		],
		"metadata quoted": [
			{
				"source_items": [{"source_item_id": "s", "allowed_use": "metadata_only"}],
				"draft_items": [{"source_map": [{"source_item_id": "s", "use": "direct_quote"}]}],
			},
			["draft_items/0/source_map/0/use"],
		],
		"unquotable summarised": [
			{
				"source_items": [{"source_item_id": "s", "allowed_use": "do_not_quote"}],
				"draft_items": [{"source_map": [{"source_item_id": "s", "use": "summary, no quotes"}]}],
			},
			[],
		],
		"unquotable quoted": [
			{
				"source_items": [{"source_item_id": "s", "allowed_use": "do_not_quote"}],
				"draft_items": [{"source_map": [{"source_item_id": "s", "use": "no link; an excerpt"}]}],
			},
			["draft_items/0/source_map/0/use"],
		],
		"a longer word": [
			{
				"source_items": [{"source_item_id": "s", "allowed_use": "do_not_quote"}],
				"draft_items": [{"source_map": [{"source_item_id": "s", "use": "quota figures"}]}],
			},
			[],
		],
		"open terms": [
			{
				"source_items": [{"source_item_id": "s", "allowed_use": "summarize_and_transform"}],
				"draft_items": [{"source_map": [{"source_item_id": "s", "use": "summary"}]}],
			},
			[],
		],
		"not a string": [
			{
				"source_items": [{"source_item_id": "s", "allowed_use": "do_not_quote"}],
				"draft_items": [{"source_map": [{"source_item_id": "s", "use": 7}]}],
			},
			[],
		],
		"withheld anyway": [
			{
				"source_items": [
					{"source_item_id": "s", "allowed_use": "metadata_only", "source_status": "unpublished"},
				],
				"draft_items": [{"source_map": [{"source_item_id": "s", "use": "quote"}]}],
			},
			[],
		],
	}
	record := given.record("content_ops_surface_v0", fields)
	given.places(terms_of_use.deny) == sort(places) with input as record
}
