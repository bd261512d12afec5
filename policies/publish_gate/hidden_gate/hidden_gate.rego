# METADATA
# title: A waiting gate shows on the first screen
# description: >-
#   People and agents act on the first screen. If it asks nothing of the user while a gate
#   waits, the agent carries on and nobody is asked.
# custom:
#   records: [content_ops_surface_projection_v0, exploration_plan_v0]
#   hint: recompute the projection from its records
package publish_gate.hidden_gate

import future.keywords.not

deny contains {"msg": "a gate waits, but the first screen does not wait on the user", "path": ["first_screen"]} if {
	_gate_waits
	_hidden
}

_gate_waits if _some(input.record.first_screen.publish_decision_count)

_gate_waits if _some(input.record.publish_gate_statuses.blocked_until_user_approval)

_gate_waits if _some(input.record.lane_counts.user_gate_required)

_some(number) if {
	is_number(number)
	number > 0
}

_hidden if input.record.first_screen.user_action_required == false

_hidden if input.record.first_screen.waiting_on == "agent"
