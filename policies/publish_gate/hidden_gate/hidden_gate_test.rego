package publish_gate.hidden_gate_test

import future.keywords.not

import data.publish_gate.hidden_gate
import data.smokegate.given

test_screens[name] if {
	some name, [fields, places] in {
		"shown": [
			{"first_screen": {"publish_decision_count": 1, "user_action_required": true, "waiting_on": "user"}},
			[],
		],
		"no gate": [
			{"first_screen": {"publish_decision_count": 0, "user_action_required": false, "waiting_on": "agent"}},
			[],
		],
		"nothing asked": [
			{"first_screen": {"publish_decision_count": 1, "user_action_required": false, "waiting_on": "user"}},
			["first_screen"],
		],
		"left to the agent": [
			{"first_screen": {"publish_decision_count": 1, "user_action_required": true, "waiting_on": "agent"}},
			["first_screen"],
		],
		"count edited": [
			{
				"first_screen": {"publish_decision_count": 0, "user_action_required": false, "waiting_on": "user"},
				"publish_gate_statuses": {"blocked_until_user_approval": 1},
			},
			["first_screen"],
		],
		"gated lane": [
			{
				"first_screen": {"publish_decision_count": 0, "user_action_required": false, "waiting_on": "user"},
				"lane_counts": {"user_gate_required": 1},
			},
			["first_screen"],
		],
		"not a number": [
			{"first_screen": {"publish_decision_count": "1", "user_action_required": false, "waiting_on": "user"}},
			[],
		],
	}
	record := given.record("content_ops_surface_projection_v0", fields)
	given.places(hidden_gate.deny) == sort(places) with input as record
}
