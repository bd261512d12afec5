# METADATA
# description: Reads short phrases that people write by hand. Each function takes a value of any type.
package smokegate.phrase

import future.keywords.not

# METADATA
# description: The words of a string in lower case, one space apart, however they were joined.
plain(value) := trim_space(regex.replace(lower(value), `[\s_.,;:/!?-]+`, " ")) if is_string(value)

# METADATA
# description: Holds for a string that is neither blank nor a placeholder in angle brackets.
stated(value) if {
	is_string(value)
	not regex.match(`^\s*(<.*>)?\s*$`, value)
}
