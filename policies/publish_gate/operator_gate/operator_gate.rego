# METADATA
# title: Delivery stops at an operator gate
# description: >-
#   While a goal waits at an operator gate, its agent may do side work or answer a message.
#   It may not be told to run as usual.
# custom:
#   records: [loopx_quota_decision]
#   hint: keep to safe side work until the operator has decided
package publish_gate.operator_gate

import future.keywords.not

deny contains {"msg": "normal delivery is allowed while the operator gate waits", "path": ["state"]} if {
	input.record.state == "operator_gate"
	input.record.effective_action in {"normal_run", "operator_gate_notify"}
	_delivers
}

_delivers if input.record.normal_delivery_allowed == true

_delivers if input.record.decision == "run"

_delivers if {
	input.record.should_run == true
	input.record.effective_action == "normal_run"
}
