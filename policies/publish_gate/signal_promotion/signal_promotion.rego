# METADATA
# title: A signal becomes work only by explicit promotion
# description: >-
#   Signals come from outside and are cheap to make. One may suggest an effect, but it
#   turns into a todo, a gate or an anchor only when someone decides so.
# custom:
#   records: [signal_v0]
#   hint: record who promoted the signal, for example as promoted_by, or leave it a signal
package publish_gate.signal_promotion

import future.keywords.not

deny contains {"msg": "the signal became work, and no decision to promote it is on record", "path": [field]} if {
	some field, value in input.record
	_is_work(field, value)
	not _decided
}

deny contains {"msg": "the signal promotes itself", "path": [field]} if {
	some field, value in input.record
	value == true
	regex.match(`^auto(matic)?_?promot`, field)
}

_is_work(field, true) if field in {"promoted", "writes_todo", "todo_created"}

_is_work(field, _) if {
	regex.match(`^(promoted_to|(promoted_|agent_|user_)?todo_ids?)$`, field)
	input.shape[field] in {"string", "strings", "object"}
}

_is_work(field, value) if {
	field in {"status", "state"}
	value in {"promoted", "todo", "selected_anchor"}
}

_decided if {
	some field, shape in input.shape
	regex.match(`_by$|decision|^promotion(_ref|_id)?$|^review_event|^intake_ref$`, field)
	shape in {"string", "object"}
}

_decided if input.record.explicit_promotion == true
