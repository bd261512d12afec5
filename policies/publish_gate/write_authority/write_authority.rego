# METADATA
# title: A write gate opens only on real authority
# description: >-
#   Each required action is either authorized or blocked, and nothing is authorized until the
#   goal's authority has been read. Authority to publish does not cover a merge, so a gate with
#   the merge blocked is not satisfied. The gate reads the same whether a merge was granted
#   or forged, so an authorized merge is a warning.
# custom:
#   records: [issue_fix_external_write_gate_v0]
#   hint: keep the action in blocked_before until the goal's owner grants that action by name
package publish_gate.write_authority

import future.keywords.not

deny contains {"msg": "the action must be either authorized or blocked", "path": ["required_before", index]} if {
	undecided := (_actions("required_before") - _authorized) - _blocked
	unclear := undecided | (_authorized & _blocked)
	some index, action in input.record.required_before
	action in unclear
}

deny contains {"msg": "the gate does not stand before this action", "path": [list, index]} if {
	required := _actions("required_before")
	some list in ["authorized_before", "blocked_before"]
	some index, action in input.record[list]
	not action in required
}

deny contains {"msg": "satisfied must be true just when no action is blocked", "path": ["satisfied"]} if {
	waiting := count(_blocked) > 0
	input.record.satisfied == waiting
}

deny contains {"msg": "actions are authorized though no authority was read", "path": ["authorized_before"]} if {
	count(_authorized) > 0
	not _authority_read
}

warn contains {
	"msg": "a merge is authorized, which authority to publish does not cover",
	"path": ["authorized_before"],
	"hint": "confirm that the goal's owner granted merge by name",
} if {
	"merge" in _authorized
	_authority_read
}

_actions(list) := {action | some action in input.record[list]}

_authorized := _actions("authorized_before")

_blocked := _actions("blocked_before")

_authority_read if {
	input.record.authority_projection_resolved == true
	input.record.authority_source != "not_available"
}
