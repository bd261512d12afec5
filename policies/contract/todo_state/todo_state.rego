# METADATA
# title: A todo's state is consistent
# description: >-
#   Done means the same in every field, a promised successor exists, and a review gate
#   clears only when its review is finished. Finished agent work without evidence gives a
#   warning.
# custom:
#   records: [todo_item_v0, todo_handoff_gate_v1, todo_lifecycle_v0]
#   hint: change the todo with the tool that owns it, so that its fields move together
package contract.todo_state

import future.keywords.not

deny contains {"msg": "done disagrees with status", "path": ["done"]} if {
	input.shape.done == "boolean"
	input.record.done != {"open": false, "blocked": false, "done": true}[input.record.status]
}

deny contains {"msg": "the todo continues in a successor, but names none", "path": ["successor_todo_ids"]} if {
	input.record.completion_continuation == "successor"
	object.get(input.shape, "successor_todo_ids", "null") in {"null", "empty"}
}

deny contains {"msg": "the todo is its own successor", "path": ["successor_todo_ids"]} if {
	input.record.todo_id in input.record.successor_todo_ids
}

deny contains {"msg": "the todo is its own successor", "path": ["successor"]} if {
	input.record.todo_id == input.record.successor
}

deny contains {"msg": "the gate is cleared while its review is unfinished", "path": ["gate_state"]} if {
	input.record.gate_state in {"cleared_with_successor", "cleared_without_successor", "cleared_no_followup"}
	input.record.status in {"open", "blocked"}
}

warn contains {"msg": "the todo was completed without evidence", "hint": _evidence_hint, "path": ["evidence"]} if {
	input.record.task_class == "advancement_task"
	input.shape.completed_at == "string"
	not input.shape.evidence == "string"
	not input.shape.note == "string"

	# This view of a todo never shows its evidence.
	not contains(input.pointer, "/recent_completed_advancement_items/")
}

_evidence_hint := "say what was validated when completing the todo"
