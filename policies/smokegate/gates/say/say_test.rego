package smokegate.gates.say_test

import future.keywords.not

import data.smokegate.gates.say

test_text_of_any_value[name] if {
	some name, [value, text] in {
		"string": ["a", "a"],
		"number": [2.5, "2.5"],
		"list": [["a", 7, "b"], "a, b"],
		"set": [{"a"}, "a"],
		"null": [null, ""],
		"object": [{"a": "b"}, ""],
	}
	say.text(value) == text
}
