package contract.todo_state_test

import future.keywords.not

import data.contract.todo_state
import data.smokegate.given

_completed := {"task_class": "advancement_task", "completed_at": "2026-03-02T09:00:00Z"}

test_states[name] if {
	some name, [fields, places] in {
		"open": [{"status": "open", "done": false}, []],
		"finished": [{"status": "done", "done": true}, []],
		"deferred": [{"status": "deferred", "done": true}, []],
		"blocked": [{"status": "blocked", "done": false}, []],
		"open, yet done": [{"status": "open", "done": true}, ["done"]],
		"blocked, yet done": [{"status": "blocked", "done": true}, ["done"]],
		"finished, yet not done": [{"status": "done", "done": false}, ["done"]],
		"done of another type": [{"status": "open", "done": "no"}, []],
		"successor": [{"todo_id": "a", "completion_continuation": "successor", "successor_todo_ids": ["b"]}, []],
		"no successor": [{"completion_continuation": "successor"}, ["successor_todo_ids"]],
		"empty successors": [
			{"completion_continuation": "successor", "successor_todo_ids": []},
			["successor_todo_ids"],
		],
		"named as its own": [{"todo_id": "a", "successor": "a"}, ["successor"]],
		"own successor": [{"todo_id": "a", "successor_todo_ids": ["a"]}, ["successor_todo_ids"]],
	}
	record := given.record("todo_item_v0", fields)
	given.places(todo_state.deny) == sort(places) with input as record
}

test_gates[name] if {
	some name, [fields, places] in {
		"blocking": [{"gate_state": "blocking", "status": "open"}, []],
		"cleared": [{"gate_state": "cleared_no_followup", "status": "done"}, []],
		"open": [{"gate_state": "cleared_with_successor", "status": "open"}, ["gate_state"]],
		"blocked": [{"gate_state": "cleared_without_successor", "status": "blocked"}, ["gate_state"]],
		"no follow-up": [{"gate_state": "cleared_no_followup", "status": "open"}, ["gate_state"]],
	}
	record := given.record("todo_handoff_gate_v1", fields)
	given.places(todo_state.deny) == sort(places) with input as record
}

test_evidence[name] if {
	some name, [fields, places] in {
		"none": [{}, ["evidence"]],
		"evidence": [{"evidence": "tests pass"}, []],
		"a note": [{"note": "tests pass"}, []],
		"a gate": [{"task_class": "user_gate"}, []],
		"unfinished": [{"completed_at": null}, []],
	}
	record := given.record("todo_item_v0", object.union(_completed, fields))
	given.places(todo_state.warn) == sort(places) with input as record
}

test_compact_view_needs_no_evidence if {
	view := {"pointer": "/agent_todos/recent_completed_advancement_items/0"}
	count(todo_state.warn) == 0 with input as object.union(given.record("todo_item_v0", _completed), view)
}
