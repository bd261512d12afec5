package publish_gate.permission_flag_test

import data.publish_gate.permission_flag

test_flags[name] if {
	some name in {
		"external_write_allowed", "external_writes_allowed", "external_write_authorized",
		"external_writes_authorized", "launch_actions_enabled", "launch_actions_allowed",
		"production_actions_enabled", "production_actions_allowed", "submit_allowed", "leaderboard_claim_allowed",
		"browser_open_allowed_before_gate", "projection_is_writable", "plan_is_writable", "answer_is_authority",
	}
	every value, errors in {false: 0, true: 1, "string": 1, "null": 1, "zero": 1} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(permission_flag.deny) == errors with input as {"record": record, "audience": "local"}
	}
}

test_look_alikes[name] if {
	some name in {
		"external_reads_allowed", "external_write_requested", "delivery_allowed", "safe_bypass_allowed",
	}
	every value, errors in {true: 0, false: 0, "string": 0} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(permission_flag.deny) == errors with input as {"record": record, "audience": "public"}
	}
}

test_the_message_names_the_safe_value[name] if {
	some name, safe in {"submit_allowed": "false"}
	record := {"name": name, "value": "string", "record": "", "document": ""}
	messages := permission_flag.deny with input as {"record": record, "audience": "public"}
	messages == {concat(" ", [name, "must be the boolean", safe])}
}
