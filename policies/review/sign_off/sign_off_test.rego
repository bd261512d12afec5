package review.sign_off_test

import future.keywords.not

import data.review.sign_off

_sound := {"message": "Merge\n", "parents": 2, "committer": "GitHub <noreply@github.com>", "signed": true}

test_findings[name] if {
	some name, [change, errors, warnings] in {
		"merged by GitHub": [{}, 0, 1],
		"signed off": [{"message": "Fix\n\nSigned-off-by: A B <a@example.com>\n"}, 0, 0],
		"signed off by its author": [{"message": "Fix\n\nSigned-off-by: 作者 <a@example.com>", "parents": 1}, 0, 0],
		"no address": [{"message": "Fix\n\nSigned-off-by: A B\n", "parents": 1}, 1, 0],
		"quoted": [{"message": "Add Signed-off-by: A <a@example.com>", "parents": 1}, 1, 0],
		"three parents": [{"parents": 3}, 1, 0],
		"other committer": [{"committer": "A <a@example.com>"}, 1, 0],
		"no signature": [{"signed": false}, 1, 0],
	}
	result := sign_off with input.record as object.union(_sound, change)
	count(result.deny) == errors
	count(result.warn) == warnings
}
