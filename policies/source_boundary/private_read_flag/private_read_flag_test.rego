package source_boundary.private_read_flag_test

import data.source_boundary.private_read_flag

test_reads[name] if {
	some name in {
		"private_source_bodies_read", "private_source_body_read", "private_source_content_read",
		"reads_private_material", "login_used", "cookies_sent", "connector_bodies_are_source_of_truth",
	}
	every value, errors in {false: 0, true: 1, "string": 1, "null": 1, "zero": 1} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(private_read_flag.deny) == errors with input as {"record": record, "audience": "local"}
	}
}

test_guard if {
	every value, errors in {true: 0, false: 1, "string": 1, "null": 1} {
		record := {"name": "issue_body_is_not_source_of_truth", "value": value, "record": "", "document": ""}
		count(private_read_flag.deny) == errors with input as {"record": record, "audience": "public"}
	}
}

test_look_alikes[name] if {
	some name in {"private_repo_state_read", "private_trajectory_read"}
	every value, errors in {true: 0, false: 0, "string": 0} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(private_read_flag.deny) == errors with input as {"record": record, "audience": "public"}
	}
}

test_the_message_names_the_safe_value[name] if {
	some name, safe in {"login_used": "false", "issue_body_is_not_source_of_truth": "true"}
	record := {"name": name, "value": "string", "record": "", "document": ""}
	messages := private_read_flag.deny with input as {"record": record, "audience": "public"}
	messages == {concat(" ", [name, "must be the boolean", safe])}
}
