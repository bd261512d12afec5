package evidence_forbidden.stack_trace_test

import data.evidence_forbidden.stack_trace

test_verdicts[name] if {
	some name, [record, audience, errors] in {
		"public": [{"material": "stack_trace", "name": "notes", "record": "note_v0"}, "public", 1],
		"local": [{"material": "stack_trace", "name": "notes", "record": "note_v0"}, "local", 0],
		"another material": [{"material": "long_text", "name": "notes", "record": "note_v0"}, "public", 0],
		"a report's excerpt": [
			{"material": "stack_trace", "name": "stdout_excerpt", "record": "smokegate_report_v1"},
			"public", 0,
		],
	}
	result := stack_trace with input as {"record": record, "audience": audience}
	count(result.deny) == errors
}
