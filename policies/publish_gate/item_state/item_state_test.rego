package publish_gate.item_state_test

import future.keywords.not

import data.publish_gate.item_state
import data.smokegate.given

_everything := {
	"approval": {},
	"delivery_intent": {},
	"delivery_receipt": {},
	"readback_receipt": {},
	"superseded_by": "next",
	"terminal_reason": "done",
}

test_what_each_state_needs[name] if {
	some name, [fields, places] in {
		"draft": [{"state": "draft", "approval": null}, []],
		"approved": [{"state": "approved", "approval": null}, ["approval"]],
		"delivery_ready": [{"state": "delivery_ready"}, ["approval", "delivery_intent"]],
		"published": [{"state": "published"}, ["approval", "delivery_receipt"]],
		"readback_verified": [{"state": "readback_verified"}, ["approval", "delivery_receipt", "readback_receipt"]],
	}
	record := given.record("content_ops_item_v0", fields)
	given.places(item_state.deny) == sort(places) with input as record
}

test_what_each_state_rules_out[name] if {
	some name, [fields, places] in {
		"captured": [
			{"state": "captured"},
			[
				"approval",
				"delivery_intent",
				"delivery_receipt",
				"readback_receipt",
				"superseded_by",
				"terminal_reason",
			],
		],
		"draft": [
			{"state": "draft"},
			[
				"approval",
				"delivery_intent",
				"delivery_receipt",
				"readback_receipt",
				"superseded_by",
				"terminal_reason",
			],
		],
		"review_ready": [
			{"state": "review_ready"},
			[
				"approval",
				"delivery_intent",
				"delivery_receipt",
				"readback_receipt",
				"superseded_by",
				"terminal_reason",
			],
		],
		"approved": [
			{"state": "approved"},
			["delivery_intent", "delivery_receipt", "readback_receipt", "superseded_by", "terminal_reason"],
		],
		"delivery_ready": [
			{"state": "delivery_ready"},
			["delivery_receipt", "readback_receipt", "superseded_by", "terminal_reason"],
		],
		"published": [{"state": "published"}, ["readback_receipt", "superseded_by", "terminal_reason"]],
		"readback_verified": [{"state": "readback_verified"}, ["superseded_by", "terminal_reason"]],
		"skipped": [
			{"state": "skipped"},
			["approval", "delivery_intent", "delivery_receipt", "readback_receipt", "superseded_by"],
		],
		"superseded": [
			{"state": "superseded"},
			["approval", "delivery_intent", "delivery_receipt", "readback_receipt"],
		],
		"unknown state": [{"state": "live"}, []],
	}
	record := given.record("content_ops_item_v0", object.union(_everything, fields))
	given.places(item_state.deny) == sort(places) with input as record
}

test_projections[name] if {
	some name, [fields, places] in {
		"draft": [{"state": "draft", "approval_present": false, "published_url": null}, []],
		"verified, with nothing": [
			{"state": "readback_verified", "approval_present": false},
			["approval_present", "published_url", "readback_verified"],
		],
		"verified": [
			{
				"state": "readback_verified",
				"approval_present": true,
				"published_url": "u",
				"readback_verified": true,
			},
			[],
		],
		"draft with a URL": [{"state": "draft", "published_url": "u"}, ["published_url"]],
	}
	record := given.record("content_ops_item_projection_v0", fields)
	given.places(item_state.deny) == sort(places) with input as record
}
