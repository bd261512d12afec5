# METADATA
# description: Reads free-text labels, which may be prose, snake_case or kebab-case.
package smokegate.words

import future.keywords.not

# METADATA
# description: Holds if the value is a string in which the lower-case pattern matches whole words.
mention(value, pattern) if regex.match(concat("", [`\b(`, pattern, `)\b`]), _plain(value))

# METADATA
# description: Like mention, but ignores a clause from its first negation on, as in "summary, no quotes".
affirm(value, pattern) if mention(regex.replace(_plain(value), `\b(no|not|non|never|without)\b[^,;.]*`, ""), pattern)

_plain(value) := strings.replace_n({"_": " ", "-": " "}, lower(value)) if is_string(value)
