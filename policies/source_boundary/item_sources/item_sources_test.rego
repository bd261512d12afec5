package source_boundary.item_sources_test

import future.keywords.not

import data.smokegate.given
import data.source_boundary.item_sources

test_errors[name] if {
	some name, [fields, places] in {
		"approved": [{"state": "approved", "source_refs": []}, ["source_refs"]],
		"delivery_ready": [{"state": "delivery_ready", "source_refs": []}, ["source_refs"]],
		"published": [{"state": "published", "source_refs": []}, ["source_refs"]],
		"readback_verified": [{"state": "readback_verified", "source_refs": []}, ["source_refs"]],
		"draft": [{"state": "draft", "source_refs": []}, []],
		"with sources": [{"state": "published", "source_refs": ["s"]}, []],
	}
	record := given.record("content_ops_item_v0", fields)
	given.places(item_sources.deny) == sort(places) with input as record
}

test_warnings[name] if {
	some name, [fields, places] in {
		"draft": [{"state": "draft", "source_refs": []}, ["source_refs"]],
		"review_ready": [{"state": "review_ready", "source_refs": []}, ["source_refs"]],
		"captured": [{"state": "captured", "source_refs": []}, []],
		"with sources": [{"state": "draft", "source_refs": ["s"]}, []],
	}
	record := given.record("content_ops_item_v0", fields)
	given.places(item_sources.warn) == sort(places) with input as record
}
