package orders_test

import data.limits
import data.orders

test_unpaid if orders.deny == {"unpaid"} with input as {"kind": "order", "lines": []}

test_amounts[name] if {
	some name, [kind, amount, findings] in {"few": ["order", 3, 0], "many": ["order", 4, 1], "quote": ["quote", 4, 0]}
	count(orders.deny) == findings with input as {"kind": kind, "paid": true, "lines": [{"name": "a", "count": amount}]}
}

test_each_kind_has_a_limit[kind] if {
	some kind in limits.kinds
	limits.most(kind) > 0
}

test_tier if orders.tier == "gold" with input.total as 100

test_tier if orders.tier == "plain" with input.total as 99

test_index if orders.by_name == {"a": {"count": 2}, "kind": {"count": 1}} with input.lines as [{"name": "a", "count": 2}]

test_mocked if count(orders.deny) == 1 with input as {"lines": [{"count": 1}]} with limits.most as 0 with input.kind as "x"

test_title if data.titled.title == "kept" with input.asked as true
