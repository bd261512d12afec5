# METADATA
# title: A closed record has no other fields
# description: >-
#   Some records have a fixed set of keys, so that nothing can ride along with an
#   approval or a receipt. An extra key is a misspelling or content that does not belong.
# custom:
#   records: ["@table.closed"]
#   hint: remove the field, or correct its spelling
package contract.unknown_field

import future.keywords.not

import data.smokegate.table

deny contains {"msg": sprintf("%s does not allow this field", [input.type]), "path": [field]} if {
	table.row.closed
	some field, _ in input.shape
	not table.types[field]
}
