package publish_gate.guard_flag_test

import data.publish_gate.guard_flag

test_guards[name] if {
	some name in {
		"approval_required", "publish_gate_required", "owner_gate_required", "requires_execute_flag",
		"context_cannot_authorize_external_writes", "publish_requires_user_gate",
		"external_issue_actions_require_owner_gate",
	}
	every value, errors in {true: 0, false: 1, "string": 1, "null": 1} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(guard_flag.deny) == errors with input as {"record": record, "audience": "local"}
	}
}

test_look_alikes[name] if {
	some name in {"requires_user_gate", "action_required"}
	every value, errors in {true: 0, false: 0, "string": 0} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(guard_flag.deny) == errors with input as {"record": record, "audience": "public"}
	}
}

test_the_message_names_the_safe_value[name] if {
	some name, safe in {"approval_required": "true"}
	record := {"name": name, "value": "string", "record": "", "document": ""}
	messages := guard_flag.deny with input as {"record": record, "audience": "public"}
	messages == {concat(" ", [name, "must be the boolean", safe])}
}
