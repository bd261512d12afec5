package contract.unparsed_test

import future.keywords.not

import data.contract.unparsed

test_a_duplicate_key_is_an_error if {
	fact := {"record": {"reason": "duplicate key", "duplicate_key": true}}
	unparsed.deny == {"duplicate key"} with input as fact
	unparsed.warn == set() with input as fact
}

test_other_syntax_is_a_warning if {
	fact := {"record": {"reason": "invalid JSON", "duplicate_key": false}}
	unparsed.deny == set() with input as fact
	unparsed.warn == {"invalid JSON"} with input as fact
}
