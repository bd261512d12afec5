# METADATA
# title: Required fields are present
# description: >-
#   A rule cannot judge a field that is not there, so leaving one out would be a way
#   around it. A field that sound output may omit, but should not, gives a warning.
# custom:
#   records: ["@table"]
#   hint: add the field, or correct the code that writes this record
package contract.required_field

import future.keywords.not

import data.smokegate.table

deny contains {"msg": sprintf("%s has no %s", [input.type, field]), "path": [field]} if {
	some presence in ["required", "nullable"]
	some field, _ in table.row[presence]
	not input.shape[field]
}

deny contains {"msg": sprintf("%s must not be null", [field]), "path": [field]} if {
	some field, _ in table.row.required
	input.shape[field] == "null"
}

warn contains {"msg": sprintf("%s leaves out %s", [input.type, field]), "path": [field]} if {
	some field, _ in table.row.expected
	object.get(input.shape, field, "null") == "null"
}
