# METADATA
# description: Reads a smokegate_flag_v1 fact, which is one flag of a projection.
package smokegate.flag

# METADATA
# description: The words of the flag's name.
words := split(input.record.name, "_")

# METADATA
# description: The word that says what the flag claims, such as captured.
last_word := words[count(words) - 1]

# METADATA
# description: The name turns the claim around, as no_raw_logs_captured does.
negated if {
	some word in words
	word in {"no", "not", "never", "without"}
}

# METADATA
# description: The message for a flag that does not have its safe value.
must_be(safe) := sprintf("%s must be the boolean %v", [input.record.name, safe])
