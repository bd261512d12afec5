package publish_gate.autopublish_test

import data.publish_gate.autopublish

test_flags[name] if {
	some name in {
		"autopublish_allowed", "automerge_allowed", "auto_publish_enabled", "autopublish", "automerge",
		"auto_publish", "auto_merge",
	}
	every value, errors in {false: 0, true: 1, "string": 1, "null": 1, "zero": 1} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(autopublish.deny) == errors with input as {"record": record, "audience": "local"}
	}
}

test_look_alikes[name] if {
	some name in {"self_merge_allowed", "publish", "autopublish_blocked", "no_autopublish"}
	every value, errors in {true: 0, false: 0, "string": 0} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(autopublish.deny) == errors with input as {"record": record, "audience": "public"}
	}
}

test_the_message_names_the_safe_value[name] if {
	some name, safe in {"autopublish_allowed": "false"}
	record := {"name": name, "value": "string", "record": "", "document": ""}
	messages := autopublish.deny with input as {"record": record, "audience": "public"}
	messages == {concat(" ", [name, "must be the boolean", safe])}
}
