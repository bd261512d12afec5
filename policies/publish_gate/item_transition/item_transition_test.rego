package publish_gate.item_transition_test

import future.keywords.not

import data.publish_gate.item_transition
import data.smokegate.given

_steps := {
	"captured": ["draft", "review_ready", "skipped", "superseded"],
	"draft": ["draft", "review_ready", "skipped", "superseded"],
	"review_ready": ["draft", "approved", "skipped", "superseded"],
	"approved": ["draft", "review_ready", "skipped", "superseded", "delivery_ready", "published"],
	"delivery_ready": ["draft", "review_ready", "skipped", "superseded", "published"],
	"published": ["readback_verified"],
	"readback_verified": [],
	"skipped": [],
	"superseded": [],
}

test_replays_and_unknown_states[name] if {
	some name, [fields, places] in {
		"replay": [{"from_state": "published", "to_state": "published", "status": "already_applied"}, []],
		"jump as a replay": [
			{"from_state": "draft", "to_state": "published", "status": "already_applied"},
			["to_state"],
		],
		"unknown target": [{"from_state": "draft", "to_state": "live", "status": "applied"}, []],
		"unknown origin": [{"from_state": "live", "to_state": "draft", "status": "applied"}, []],
	}
	record := given.record("content_ops_item_transition_receipt_v0", fields)
	given.places(item_transition.deny) == sort(places) with input as record
}

test_every_pair_of_states[from] if {
	some from, allowed in _steps
	accepted := {to |
		some to, _ in _steps
		record := {"from_state": from, "to_state": to, "status": "applied"}
		count(item_transition.deny) == 0 with input.record as record
	}
	sort(accepted) == sort(allowed)
}
