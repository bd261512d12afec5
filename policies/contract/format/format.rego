# METADATA
# title: Digests, times, counts and tokens are well formed
# description: >-
#   An approval is bound by digest, revision and time. A value that only looks like
#   one of them, such as a placeholder or a time without a zone, binds nothing.
# custom:
#   records: ["@table.formats"]
#   hint: write the real value, in the form that the message names
package contract.format

import future.keywords.not

import data.smokegate.formats
import data.smokegate.table

deny contains {"msg": sprintf("%s must be %s", [field, wanted]), "path": path} if {
	some field, name in table.row.formats
	some path, value in _values(field, input.record[field])
	not formats.valid(name, value)
	table.well_typed(field)
	wanted := _words[name]
}

_values(field, values) := {[field, index]: value | some index, value in values} if is_array(values)

else := {[field]: values}

_words := {
	"count": "a whole number, 0 or more",
	"positive": "a whole number, 1 or more",
	"digest": "sha256: followed by 64 lower-case hex digits",
	"public_url": "an https URL with no user, query or fragment",
	"handle_url": "an https URL on port 443 with no user, query or fragment",
	"timestamp": "an ISO 8601 time with its zone",
	"token": "a token of up to 128 letters, digits and ._:-",
}
