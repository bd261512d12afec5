package evidence_forbidden.capture_flag_test

import data.evidence_forbidden.capture_flag

test_never_kept[name] if {
	some name in {
		"credential_values_recorded", "credentials_captured", "secret_stored", "secrets_saved",
		"private_artifacts_recorded", "restricted_material_recorded", "sensitive_values_included",
		"hidden_evaluation_recorded", "issue_body_captured", "source_bodies_saved", "response_payload_captured",
		"response_payloads_saved", "timeline_captured", "transcript_copied", "transcripts_recorded",
		"trajectory_recorded", "raw_recorded", "raw_task_public",
	}
	every value, errors in {false: 0, true: 1, "string": 1, "null": 1, "zero": 1} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(capture_flag.deny) == errors with input as {"record": record, "audience": "public"}
	}
}

test_never_kept_locally[name] if {
	some name in {
		"credential_values_recorded", "credentials_captured", "secret_stored", "secrets_saved",
		"private_artifacts_recorded", "restricted_material_recorded", "sensitive_values_included",
		"hidden_evaluation_recorded", "issue_body_captured", "source_bodies_saved", "response_payload_captured",
		"response_payloads_saved", "timeline_captured", "transcript_copied", "transcripts_recorded",
		"trajectory_recorded", "raw_recorded", "raw_task_public", "private_path_recorded",
	}
	every value, errors in {false: 0, true: 1, "string": 1, "null": 1, "zero": 1} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(capture_flag.deny) == errors with input as {"record": record, "audience": "local"}
	}
}

test_paths_and_output[name] if {
	some name in {
		"path_recorded", "absolute_paths_recorded", "stdout_captured", "stderr_captured", "log_captured",
		"raw_logs_captured", "output_captured",
	}
	every value, errors in {false: 0, true: 1, "string": 1, "null": 1, "zero": 1} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(capture_flag.deny) == errors with input as {"record": record, "audience": "public"}
	}
}

test_paths_and_output_locally[name] if {
	some name in {
		"path_recorded", "absolute_paths_recorded", "stdout_captured", "stderr_captured", "log_captured",
		"raw_logs_captured", "output_captured",
	}
	every value, errors in {false: 0, true: 0, "string": 1} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(capture_flag.deny) == errors with input as {"record": record, "audience": "local"}
	}
}

test_only_when_true[name] if {
	some name in {"command_captured", "contains_secrets", "includes_raw_text", "stores_credentials"}
	every value, errors in {false: 0, true: 1, "number": 0} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(capture_flag.deny) == errors with input as {"record": record, "audience": "public"}
	}
}

test_look_alikes[name] if {
	some name in {
		"already_recorded", "private_raw_surface", "no_raw_logs_captured", "contains_summary", "raw_index_records",
	}
	every value, errors in {true: 0, false: 0, "string": 0} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(capture_flag.deny) == errors with input as {"record": record, "audience": "public"}
	}
}

test_guards[name] if {
	some name in {"public_safe", "source_ref_redacted"}
	every value, errors in {true: 0, false: 1, "string": 1, "null": 1} {
		record := {"name": name, "value": value, "record": "", "document": ""}
		count(capture_flag.deny) == errors with input as {"record": record, "audience": "public"}
	}
}

test_not_public_locally if {
	every value, errors in {true: 0, false: 0, "string": 1} {
		record := {"name": "public_safe", "value": value, "record": "", "document": ""}
		count(capture_flag.deny) == errors with input as {"record": record, "audience": "local"}
	}
}

test_source_without_reference if {
	every value, errors in {true: 0, false: 0, "string": 1} {
		record := {
			"name": "source_ref_redacted", "value": value,
			"record": "authority_source_registration_v0", "document": "",
		}
		count(capture_flag.deny) == errors with input as {"record": record, "audience": "public"}
	}
}

test_the_message_names_the_safe_value[name] if {
	some name, safe in {"raw_logs_captured": "false", "public_safe": "true", "source_ref_redacted": "true"}
	record := {"name": name, "value": "string", "record": "", "document": ""}
	messages := capture_flag.deny with input as {"record": record, "audience": "public"}
	messages == {concat(" ", [name, "must be the boolean", safe])}
}
