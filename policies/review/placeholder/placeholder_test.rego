package review.placeholder_test

import future.keywords.not

import data.review.placeholder

_sound := {"placeholders": ["Example only"]}

test_findings[name] if {
	some name, [change, errors] in {
		"left in": [{"cells": ["unit", " EXAMPLE only: a path"]}, 1],
		"mentioned": [{"cells": ["unit", "ran one example only"]}, 0],
	}
	result := placeholder with input.record as object.union(_sound, change)
	count(result.deny) == errors
}
