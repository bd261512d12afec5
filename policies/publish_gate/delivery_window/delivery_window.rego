# METADATA
# title: Delivery happens while the approval is valid
# description: >-
#   An approval and a delivery intent each name a window of time. The stored receipt must
#   fall inside both, and no window may end before it starts.
# custom:
#   records: [content_ops_item_v0]
#   hint: ask for a new approval; one that has expired or not begun covers no delivery
package publish_gate.delivery_window

import future.keywords.not

import data.smokegate.instant

deny contains {"msg": order.flaw, "path": order.path} if {
	some order in _orders
	_time(order.path) < _time(order.after)
}

deny contains {"msg": order.flaw, "path": order.path} if {
	some order in _orders
	_time(order.path) > _time(order.before)
}

_time(path) := instant.seconds(object.get(input.record, path, null))

_delivered := ["delivery_receipt", "recorded_at"]

_orders := [
	{"path": _delivered, "after": ["approval", "valid_from"], "flaw": "delivered before the approval began"},
	{"path": _delivered, "before": ["approval", "valid_until"], "flaw": "delivered after the approval expired"},
	{"path": _delivered, "after": ["delivery_intent", "not_before"], "flaw": "delivered before the intended window"},
	{"path": _delivered, "before": ["delivery_intent", "not_after"], "flaw": "delivered after the intended window"},
	{"path": ["readback_receipt", "verified_at"], "after": _delivered, "flaw": "read back before it was delivered"},
	{
		"path": ["approval", "valid_until"],
		"after": ["approval", "valid_from"],
		"flaw": "the approval expires before it begins",
	},
	{
		"path": ["delivery_intent", "not_after"],
		"after": ["delivery_intent", "not_before"],
		"flaw": "the intended window ends before it starts",
	},
]
