# METADATA
# title: An item's state matches its approval and receipts
# description: >-
#   An item is approved, delivered or verified only if it holds the record of that step. It
#   holds none from a later step, nor one left over from before a revision.
# custom:
#   records: [content_ops_item_v0, content_ops_item_projection_v0]
#   hint: move the item between states with its lifecycle events, not by editing it
package publish_gate.item_state

import future.keywords.not

deny contains {"msg": sprintf("the state %s needs %s", [input.record.state, field]), "path": [field]} if {
	some field in _states[input.record.state].needs
	field in _fields[input.type]
	not field in _held
}

deny contains {"msg": sprintf("the state %s rules out %s", [input.record.state, field]), "path": [field]} if {
	state := _states[input.record.state]
	some field in _held
	not field in state.needs
	not field in state.may
}

_held contains field if {
	some field in _fields[input.type]
	not object.get(input.record, field, null) in {null, false}
}

_fields := {
	"content_ops_item_v0": {
		"approval", "delivery_intent", "delivery_receipt",
		"readback_receipt", "superseded_by", "terminal_reason",
	},
	"content_ops_item_projection_v0": {"approval_present", "published_url", "readback_verified"},
}

# Each step is listed under its name in an item and its name in a projection.
_states := {
	"captured": {},
	"draft": {},
	"review_ready": {},
	"approved": {"needs": _approved},
	"delivery_ready": {"needs": (_approved | {"delivery_intent"})},
	"published": {"needs": _published, "may": {"delivery_intent"}},
	"readback_verified": {"needs": (_published | {"readback_receipt", "readback_verified"}), "may": {"delivery_intent"}},
	"skipped": {"may": {"terminal_reason"}},
	"superseded": {"may": {"terminal_reason", "superseded_by"}},
}

_approved := {"approval", "approval_present"}

_published := _approved | {"delivery_receipt", "published_url"}
