package publish_gate.user_gate_test

import future.keywords.not

import data.publish_gate.user_gate
import data.smokegate.given

test_owners[name] if {
	some name, [fields, places] in {
		"the user": [{"task_class": "user_gate", "role": "user", "claimed_by": null}, []],
		"agent work": [{"task_class": "advancement_task", "role": "agent"}, []],
		"agent role": [{"task_class": "user_gate", "role": "agent", "claimed_by": "a"}, ["role"]],
		"claimed": [{"task_class": "user_action", "role": "user", "claimed_by": "a"}, ["claimed_by"]],
	}
	record := given.record("todo_item_v0", fields)
	given.places(user_gate.deny) == sort(places) with input as record
}
