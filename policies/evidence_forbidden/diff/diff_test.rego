package evidence_forbidden.diff_test

import data.evidence_forbidden.diff

test_verdicts[name] if {
	some name, [record, audience, errors] in {
		"public": [{"material": "diff", "name": "notes", "record": "note_v0"}, "public", 1],
		"local": [{"material": "diff", "name": "notes", "record": "note_v0"}, "local", 0],
		"another material": [{"material": "long_text", "name": "notes", "record": "note_v0"}, "public", 0],
		"a report's excerpt": [
			{"material": "diff", "name": "stdout_excerpt", "record": "smokegate_report_v1"},
			"public", 0,
		],
	}
	result := diff with input as {"record": record, "audience": audience}
	count(result.deny) == errors
}
