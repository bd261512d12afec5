# METADATA
# title: No work runs without its capabilities
# description: >-
#   The capability gate says what a todo needs and lacks. It may not let work run while
#   something is missing, nor leave to the agent what only the owner can grant.
# custom:
#   records: [capability_gate_v0]
#   hint: ask the owner for the capability, or repair the bridge, before running
package publish_gate.capability_gate

import future.keywords.not

deny contains {"msg": "the gate says run while a capability is missing", "path": ["action"]} if {
	input.record.action == "run"
	_blocked
}

deny contains {"msg": "the agent decides on a capability that the owner holds", "path": ["decision_owner"]} if {
	input.record.action == "ask_owner"
	input.record.decision_owner == "agent"
}

_blocked if input.shape.missing == "strings"

_blocked if input.record.blocks_delivery == true
