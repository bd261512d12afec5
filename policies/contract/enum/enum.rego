# METADATA
# title: Labels come from their vocabulary
# description: >-
#   Gates and boundaries turn on exact labels. One that no reader knows is treated
#   as none of them, which can let private material through.
# custom:
#   records: ["@table.enums"]
#   hint: use one of the values that the message lists
package contract.enum

import future.keywords.not

import data.smokegate.table

deny contains _finding(field, [field]) if {
	some field, value in input.labels
	not value in table.row.enums[field]
	not type_name(value) in {"array", "object"}
	table.well_typed(field)
}

deny contains _finding(field, [field, index]) if {
	some field, values in input.labels
	is_array(values)
	some index, value in values
	not value in table.row.enums[field]
	table.well_typed(field)
}

_finding(field, path) := {"msg": sprintf("%s must be %s", [field, concat(" or ", allowed)]), "path": path} if {
	allowed := [json.marshal(value) | some value in table.row.enums[field]]
}
