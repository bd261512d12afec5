# METADATA
# title: Guards stay on
# description: >-
#   A guard states that a person must decide first. It stays true after the decision, so
#   false means that the guard was taken away.
# custom:
#   records: [smokegate_flag_v1]
#   hint: set the flag to true, and record the decision in the gate
package publish_gate.guard_flag

import future.keywords.not

import data.smokegate.flag

deny contains flag.must_be(true) if {
	not input.record.value == true
	_guards
}

_guards if input.record.name in {
	"approval_required", "publish_gate_required", "owner_gate_required",
	"requires_execute_flag", "context_cannot_authorize_external_writes",
}

_guards if strings.any_suffix_match(input.record.name, ["_requires_user_gate", "_require_owner_gate"])
