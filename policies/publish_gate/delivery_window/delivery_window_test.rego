package publish_gate.delivery_window_test

import future.keywords.not

import data.publish_gate.delivery_window
import data.smokegate.given

_item := {"delivery_receipt": {"recorded_at": "2026-03-02T12:00:00Z"}}

test_delivery_at_noon[name] if {
	some name, [fields, places] in {
		"no windows": [{}, []],
		"on both edges": [
			{"approval": {"valid_from": "2026-03-02T12:00:00Z", "valid_until": "2026-03-02T12:00:00Z"}},
			[],
		],
		"inside": [
			{"delivery_intent": {"not_before": "2026-03-02T11:00:00Z", "not_after": "2026-03-02T13:00:00Z"}},
			[],
		],
		"early": [{"approval": {"valid_from": "2026-03-02T13:00:00Z"}}, ["delivery_receipt/recorded_at"]],
		"late": [{"approval": {"valid_until": "2026-03-02T11:00:00Z"}}, ["delivery_receipt/recorded_at"]],
		"late in another zone": [
			{"approval": {"valid_until": "2026-03-02T19:00:00+08:00"}},
			["delivery_receipt/recorded_at"],
		],
		"before the intent": [
			{"delivery_intent": {"not_before": "2026-03-02T13:00:00Z"}},
			["delivery_receipt/recorded_at"],
		],
		"after the intent": [
			{"delivery_intent": {"not_after": "2026-03-02T11:00:00Z"}},
			["delivery_receipt/recorded_at"],
		],
		"read back first": [
			{"readback_receipt": {"verified_at": "2026-03-02T11:00:00Z"}},
			["readback_receipt/verified_at"],
		],
		"no time": [{"approval": {"valid_until": "tomorrow"}}, []],
	}
	record := given.record("content_ops_item_v0", object.union(_item, fields))
	given.places(delivery_window.deny) == sort(places) with input as record
}

test_backward_windows[name] if {
	some name, [fields, places] in {
		"approval": [
			{"approval": {"valid_from": "2026-03-02T12:00:00Z", "valid_until": "2026-03-02T11:00:00Z"}},
			["approval/valid_until"],
		],
		"intent": [
			{"delivery_intent": {"not_before": "2026-03-02T12:00:00Z", "not_after": "2026-03-02T11:00:00Z"}},
			["delivery_intent/not_after"],
		],
	}
	record := given.record("content_ops_item_v0", fields)
	given.places(delivery_window.deny) == sort(places) with input as record
}
