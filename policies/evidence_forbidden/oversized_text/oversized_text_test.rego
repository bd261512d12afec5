package evidence_forbidden.oversized_text_test

import data.evidence_forbidden.oversized_text

test_verdicts[name] if {
	some name, [record, audience, errors] in {
		"at the limit": [
			{"material": "long_text", "name": "notes", "record": "note_v0", "characters": 4000},
			"public", 1,
		],
		"above it": [
			{"material": "long_text", "name": "notes", "record": "note_v0", "characters": 50000},
			"public", 1,
		],
		"below it": [{"material": "long_text", "name": "notes", "record": "note_v0", "characters": 3999}, "public", 0],
		"local": [{"material": "long_text", "name": "notes", "record": "note_v0", "characters": 4000}, "local", 0],
		"another material": [
			{"material": "log", "name": "notes", "record": "note_v0", "characters": 4000},
			"public", 0,
		],
	}
	result := oversized_text with input as {"record": record, "audience": audience}
	count(result.deny) == errors
}
