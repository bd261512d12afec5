package evidence_forbidden.transcript_test

import data.evidence_forbidden.transcript

test_verdicts[name] if {
	some name, [record, audience, errors] in {
		"public": [{"material": "transcript", "name": "notes", "record": "note_v0"}, "public", 1],
		"local": [{"material": "transcript", "name": "notes", "record": "note_v0"}, "local", 1],
		"another material": [{"material": "long_text", "name": "notes", "record": "note_v0"}, "public", 0],
		"a report's excerpt": [
			{"material": "transcript", "name": "stdout_excerpt", "record": "smokegate_report_v1"},
			"public", 0,
		],
	}
	result := transcript with input as {"record": record, "audience": audience}
	count(result.deny) == errors
}
