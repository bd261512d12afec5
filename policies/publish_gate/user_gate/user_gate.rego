# METADATA
# title: A user gate belongs to the user
# description: >-
#   A gate that an agent owns or claims is one that the agent can
#   close for itself.
# custom:
#   records: [todo_item_v0, todo_index_item_v0, todo_row_v0, todo_handoff_gate_v1,
#     quota_selected_todo_v0, loopx_todo_reply, todo_lifecycle_v0]
#   hint: give the todo the role user, and remove the agent's claim
package publish_gate.user_gate

import future.keywords.not

deny contains {"msg": "a todo that waits on the user is in an agent's hands", "path": [_agent_field]} if {
	input.record.task_class in {"user_gate", "user_action"}
}

_agent_field := "role" if {
	input.record.role == "agent"
} else := "claimed_by" if {
	input.shape.claimed_by == "string"
}
