package publish_gate.signal_promotion_test

import future.keywords.not

import data.publish_gate.signal_promotion
import data.smokegate.given

test_signals[name] if {
	some name, [fields, places] in {
		"a suggestion": [
			{
				"promotion_target": "agent_todo",
				"status": "signal",
				"promoted": false,
				"todo_id": null,
				"auto_promote": false,
			},
			[],
		],
		"other fields": [{"suggested_effect": "todo", "visible": true}, []],
		"promoted": [{"promoted": true}, ["promoted"]],
		"writes_todo": [{"writes_todo": true}, ["writes_todo"]],
		"todo_created": [{"todo_created": true}, ["todo_created"]],
		"todo_id": [{"todo_id": "todo_1"}, ["todo_id"]],
		"todo_ids": [{"todo_ids": ["todo_1"]}, ["todo_ids"]],
		"promoted_to": [{"promoted_to": {"kind": "anchor"}}, ["promoted_to"]],
		"status": [{"status": "promoted"}, ["status"]],
		"state": [{"state": "todo"}, ["state"]],
		"anchor": [{"status": "selected_anchor"}, ["status"]],
		"by someone": [{"todo_id": "todo_1", "promoted_by": "maintainer"}, []],
		"by a record": [{"todo_id": "todo_1", "promotion": {"ref": "r"}}, []],
		"by intake": [{"todo_id": "todo_1", "intake_ref": "intake_1"}, []],
		"explicitly": [{"todo_id": "todo_1", "explicit_promotion": true}, []],
		"by nobody": [{"todo_id": "todo_1", "promoted_by": null}, ["todo_id"]],
		"by itself": [{"auto_promote": true}, ["auto_promote"]],
	}
	record := given.record("signal_v0", fields)
	given.places(signal_promotion.deny) == sort(places) with input as record
}
