package publish_gate.own_gate_test

import future.keywords.not

import data.publish_gate.own_gate
import data.smokegate.given

test_pairs[name] if {
	some name, [fields, places] in {
		"own gate": [
			{
				"draft_items": [{"draft_id": "d", "publish_gate_id": "g"}, {"draft_id": "e"}],
				"publish_gates": [{"gate_id": "g", "draft_id": "d"}],
			},
			[],
		],
		"another's gate": [
			{
				"draft_items": [{"draft_id": "d", "publish_gate_id": "g"}, {"draft_id": "e"}],
				"publish_gates": [{"gate_id": "g", "draft_id": "e"}],
			},
			["draft_items/0/publish_gate_id"],
		],
		"gate of no draft": [
			{
				"draft_items": [{"draft_id": "d", "publish_gate_id": "g"}, {"draft_id": "e"}],
				"publish_gates": [{"gate_id": "g", "draft_id": "gone"}],
			},
			[],
		],
		"no such gate": [
			{
				"draft_items": [{"draft_id": "d", "publish_gate_id": "gone"}, {"draft_id": "e"}],
				"publish_gates": [{"gate_id": "g", "draft_id": "e"}],
			},
			[],
		],
		"draft without an ID": [
			{
				"draft_items": [{"draft_id": null, "publish_gate_id": "g"}, {"draft_id": "e"}],
				"publish_gates": [{"gate_id": "g", "draft_id": "e"}],
			},
			[],
		],
	}
	record := given.record("content_ops_surface_v0", fields)
	given.places(own_gate.deny) == sort(places) with input as record
}
