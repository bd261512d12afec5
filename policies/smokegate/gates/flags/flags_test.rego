package smokegate.gates.flags_test

import future.keywords.not

import data.smokegate.gates.flags
import data.smokegate.given

# Answers without a text are not shown.
_said contains answer if {
	some answer in flags.answers
	not answer.text == ""
}

test_flags if {
	record := given.record("note_v0", {
		"raw_logs_captured": false,
		"path_recorded": false,
		"body_captured": true,
		"ok": false,
	})
	_said == {
		{"question": "left_out", "subject": "path", "text": "raw material, which the record does not hold"},
		{"question": "left_out", "subject": "raw logs", "text": "raw material, which the record does not hold"},
	} with input as record
}
