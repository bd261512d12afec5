# METADATA
# title: Fields have their declared type
# description: >-
#   The string "false" is not false, and one ID is not a list of IDs. Readers would
#   misread such a value, and so would the other rules.
# custom:
#   records: ["@table"]
#   hint: write the field with the type that the message names
package contract.field_type

import future.keywords.not

import data.smokegate.table

deny contains {"msg": sprintf("%s must be %s", [field, wanted]), "path": [field]} if {
	some field, type in table.types
	not type in {"any", "flag"}
	input.shape[field] != "null"
	not table.well_typed(field)
	wanted := concat(" or ", [words | some name, words in _words; name in split(type, "|")])
}

_words := {
	"string": "a string that is not blank",
	"text": "a string",
	"number": "a number",
	"boolean": "true or false",
	"object": "an object",
	"strings": "a list of strings, none of them blank",
	"strings+": "a list of one or more strings, none of them blank",
	"objects": "a list of objects",
	"objects+": "a list of one or more objects",
	"list": "a list",
	"list+": "a list that is not empty",
}
