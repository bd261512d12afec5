# METADATA
# title: Each draft has a gate of its own
# description: >-
#   A person approves one draft. A draft that points at another draft's gate would leave
#   with an approval that was never meant for it.
# custom:
#   records: [content_ops_surface_v0]
#   hint: give the draft a publish gate whose draft_id names it
package publish_gate.own_gate

import future.keywords.not

deny contains {"msg": "the draft's publish gate belongs to another draft", "path": path} if {
	guarded := {[gate.gate_id, gate.draft_id] | some gate in input.record.publish_gates}
	some index, draft in input.record.draft_items
	not [draft.publish_gate_id, draft.draft_id] in guarded

	# IDs that name nothing are reported as dangling references.
	draft.publish_gate_id in _gates_of_drafts
	is_string(draft.draft_id)
	path := ["draft_items", index, "publish_gate_id"]
}

_gates_of_drafts contains gate.gate_id if {
	some gate in input.record.publish_gates
	gate.draft_id in _drafts
}

_drafts contains draft.draft_id if some draft in input.record.draft_items
