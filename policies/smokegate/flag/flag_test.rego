package smokegate.flag_test

import future.keywords.not

import data.smokegate.flag

test_last_word if flag.last_word == "captured" with input.record.name as "raw_logs_captured"

test_negated[name] if {
	some name in {"no_logs_captured", "logs_not_captured", "logs_never_captured", "without_logs_captured"}
	flag.negated with input.record.name as name
}

test_part_of_a_word_negates_nothing if not flag.negated with input.record.name as "notes_captured"

test_message if flag.must_be(true) == "public_safe must be the boolean true" with input.record.name as "public_safe"
