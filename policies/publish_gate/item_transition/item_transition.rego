# METADATA
# title: An item reaches publication one step at a time
# description: >-
#   Review comes before approval and approval before delivery. A receipt that shows a jump
#   records a gate that was skipped.
# custom:
#   records: [content_ops_item_transition_receipt_v0]
#   hint: submit the item for review and have it approved before recording a delivery
package publish_gate.item_transition

import future.keywords.not

deny contains {"msg": sprintf("no event leads from %s to %s", [from, to]), "path": ["to_state"]} if {
	from := input.record.from_state
	to := input.record.to_state
	_next[to]
	allowed := _next[from]
	not to in allowed
	not _replayed
}

_replayed if {
	input.record.status == "already_applied"
	input.record.from_state == input.record.to_state
}

_next := {
	"captured": _back_or_out,
	"draft": _back_or_out,
	"review_ready": {"draft", "approved", "skipped", "superseded"},
	"approved": (_back_or_out | {"delivery_ready", "published"}),
	"delivery_ready": (_back_or_out | {"published"}),
	"published": {"readback_verified"},
	"readback_verified": set(),
	"skipped": set(),
	"superseded": set(),
}

_back_or_out := {"draft", "review_ready", "skipped", "superseded"}
