# METADATA
# description: The formats that the record table can ask of a value.
package smokegate.formats

import future.keywords.not

import data.smokegate.instant

# METADATA
# description: Holds if the value, which may be of any type, has the named format.
# scope: document
valid("count", value) if _whole_from(0, value)

valid("positive", value) if _whole_from(1, value)

valid("digest", value) if _matches(`^sha256:[0-9a-f]{64}$`, value)

valid("token", value) if _matches(`^[A-Za-z0-9][A-Za-z0-9._:-]{0,127}$`, value)

valid("public_url", value) if _matches(`^https://[^\s/?#@\\]+(/[^\s?#]*)?$`, value)

valid("handle_url", value) if _matches(`^https://([^\s/?#@\\:]+|\[[0-9A-Fa-f:.]+\])(:443)?(/[^\s?#]*)?$`, value)

valid("timestamp", value) if instant.valid(value)

_whole_from(least, value) if {
	is_number(value)
	value >= least
	value == floor(value)
}

_matches(pattern, value) if {
	is_string(value)
	regex.match(pattern, value)
}
