package review.conflict_marker_test

import future.keywords.not

import data.review.conflict_marker

_sound := {"text": ""}

test_findings[name] if {
	some name, [change, errors] in {
		"ours": [{"text": "<<<<<<< HEAD"}, 1],
		"theirs": [{"text": ">>>>>>>"}, 1],
		"ancestor": [{"text": "||||||| base"}, 1],
		"underline": [{"text": "======="}, 0],
		"longer": [{"text": "<<<<<<<< HEAD"}, 0],
		"inside a line": [{"text": "a <<<<<<< b"}, 0],
	}
	result := conflict_marker with input.record as object.union(_sound, change)
	count(result.deny) == errors
}
