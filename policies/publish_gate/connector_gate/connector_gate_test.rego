package publish_gate.connector_gate_test

import future.keywords.not

import data.publish_gate.connector_gate
import data.smokegate.given

test_trials[name] if {
	some name, [fields, places] in {
		"public": [{"requires_user_gate": false, "access_mode": "public_metadata_only"}, []],
		"gated": [{"requires_user_gate": true, "access_mode": "private_metadata_only"}, []],
		"private access": [
			{"requires_user_gate": false, "access_mode": "private_metadata_only"},
			["requires_user_gate"],
		],
		"private source": [
			{"requires_user_gate": false, "source_status": "private_needs_review"},
			["requires_user_gate"],
		],
		"waiting trial": [{"requires_user_gate": false, "trial_state": "needs_owner_gate"}, ["requires_user_gate"]],
	}
	record := given.record("connector_trial_v0", fields)
	given.places(connector_gate.deny) == sort(places) with input as record
}

test_lanes[name] if {
	some name, [fields, places] in {
		"open": [{"requires_user_gate": false}, []],
		"gated": [{"requires_user_gate": true, "user_gate": {}}, []],
		"no question": [{"requires_user_gate": true}, ["user_gate"]],
		"null question": [{"requires_user_gate": true, "user_gate": null}, ["user_gate"]],
		"waiting lane": [
			{"requires_user_gate": false, "read_status": "blocked_until_owner_gate"},
			["requires_user_gate"],
		],
	}
	record := given.record("exploration_lane", fields)
	given.places(connector_gate.deny) == sort(places) with input as record
}

test_calls[name] if {
	some name, [fields, places] in {
		"observing": [
			{"requires_user_approval": false, "stage": "observe", "access_mode": "public_metadata_only"},
			[],
		],
		"gated": [{"requires_user_approval": true, "stage": "account_setup", "approval_gate_id": "g"}, []],
		"write": [{"requires_user_approval": false, "external_write_requested": true}, ["requires_user_approval"]],
		"account": [{"requires_user_approval": false, "stage": "account_setup"}, ["requires_user_approval"]],
		"write stage": [
			{"requires_user_approval": false, "stage": "external_write_request"},
			["requires_user_approval"],
		],
		"private access": [
			{"requires_user_approval": false, "access_mode": "private_metadata_gate"},
			["requires_user_approval"],
		],
		"write access": [
			{"requires_user_approval": false, "access_mode": "external_write_gated"},
			["requires_user_approval"],
		],
		"no gate": [{"requires_user_approval": true, "approval_gate_id": null}, ["approval_gate_id"]],
		"account as a read": [{"stage": "account_setup", "access_mode": "public_metadata_only"}, ["access_mode"]],
	}
	record := given.record("connector_call_intent_v0", fields)
	given.places(connector_gate.deny) == sort(places) with input as record
}
