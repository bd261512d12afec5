package publish_gate.effect_flag_test

import data.publish_gate.effect_flag

test_writes[name] if {
	some name in {
		"external_write_performed", "external_writes_performed", "external_pr_created",
		"external_comment_performed", "external_issue_comment_performed", "review_request_performed",
		"account_signup_performed",
	}
	every value, errors in {false: 0, "zero": 0, true: 1, "number": 1, "null": 1} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(effect_flag.deny) == errors with input as {"record": record, "audience": "local"}
	}
}

test_never[name] if {
	some name in {"merge_performed", "destructive_git_used"}
	every value, errors in {false: 0, "zero": 0, true: 1, "number": 1, "null": 1} {
		record := {"name": name, "value": value, "record": "issue_fix_reviewer_request_v0", "document": ""}
		count(effect_flag.deny) == errors with input as {"record": record, "audience": "public"}
	}
}

test_reviewer_request if {
	every value, errors in {true: 0, "string": 1} {
		record := {
			"name": "review_request_performed", "value": value,
			"record": "issue_fix_reviewer_request_v0", "document": "",
		}
		count(effect_flag.deny) == errors with input as {"record": record, "audience": "public"}
	}
}

test_notification if {
	every value, errors in {true: 0, "string": 1} {
		record := {
			"name": "external_write_performed", "value": value,
			"record": "", "document": "issue_fix_reviewer_notification_v0",
		}
		count(effect_flag.deny) == errors with input as {"record": record, "audience": "public"}
	}
}

test_promotion if {
	every value, errors in {true: 0, "string": 1} {
		record := {
			"name": "external_writes_performed", "value": value,
			"record": "issue_fix_discovered_issue_promotion_v0", "document": "",
		}
		count(effect_flag.deny) == errors with input as {"record": record, "audience": "public"}
	}
}

test_look_alikes[name] if {
	some name in {"write_performed", "todo_write_performed", "external_reads_performed"}
	every value, errors in {true: 0, false: 0, "string": 0} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(effect_flag.deny) == errors with input as {"record": record, "audience": "public"}
	}
}

test_the_message_names_the_safe_value[name] if {
	some name, safe in {"merge_performed": "false", "external_pr_created": "false"}
	record := {"name": name, "value": "string", "record": "", "document": ""}
	messages := effect_flag.deny with input as {"record": record, "audience": "public"}
	messages == {concat(" ", [name, "must be the boolean", safe])}
}
