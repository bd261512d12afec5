package smokegate.phrase_test

import future.keywords.not

import data.smokegate.phrase

test_plain if {
	phrase.plain(" Raw_runtime-Traces. ") == "raw runtime traces"
	not phrase.plain(7)
}

test_stated if {
	{value | some value in ["unit tests", "a < b", "", " ", "<label>", null, 7]; phrase.stated(value)} == {
		"unit tests",
		"a < b",
	}
}
