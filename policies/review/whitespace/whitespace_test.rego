package review.whitespace_test

import future.keywords.not

import data.review.whitespace

_sound := {"text": "\t a b", "ends_file": false, "attribute": ["unspecified"]}

test_findings[name] if {
	some name, [change, errors] in {
		"sound": [{}, 0],
		"trailing": [{"text": "a "}, 1],
		"indent": [{"text": " \ta"}, 1],
		"tab after text": [{"text": "a \tb"}, 0],
		"blank at the end": [{"text": "", "ends_file": true}, 1],
		"all allowed": [{"text": " \t", "ends_file": true, "attribute": ["unset"]}, 0],
		"trailing allowed": [{"text": " \t", "ends_file": true, "attribute": ["-trailing-space"]}, 1],
		"line end allowed": [{"text": "a ", "attribute": ["-blank-at-eol"]}, 0],
		"file end allowed": [{"text": "", "ends_file": true, "attribute": ["-blank-at-eof"]}, 0],
		"indent allowed": [{"text": " \ta", "attribute": ["-space-before-tab"]}, 0],
	}
	result := whitespace with input.record as object.union(_sound, change)
	count(result.deny) == errors
}
