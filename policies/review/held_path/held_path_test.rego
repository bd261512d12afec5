package review.held_path_test

import future.keywords.not

import data.review.held_path

_sound := {"role": "held", "reason": "scoring"}

test_findings[name] if {
	some name, [change, holds] in {
		"held": [{}, 1],
		"other": [{"role": "policies"}, 0],
	}
	result := held_path with input.record as object.union(_sound, change)
	count(result.hold) == holds
}
