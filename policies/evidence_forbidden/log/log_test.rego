package evidence_forbidden.log_test

import data.evidence_forbidden.log

test_verdicts[name] if {
	some name, [record, audience, errors] in {
		"public": [{"material": "log", "name": "notes", "record": "note_v0"}, "public", 1],
		"local": [{"material": "log", "name": "notes", "record": "note_v0"}, "local", 0],
		"another material": [{"material": "long_text", "name": "notes", "record": "note_v0"}, "public", 0],
		"a report's excerpt": [
			{"material": "log", "name": "stdout_excerpt", "record": "smokegate_report_v1"},
			"public", 0,
		],
	}
	result := log with input as {"record": record, "audience": audience}
	count(result.deny) == errors
}
