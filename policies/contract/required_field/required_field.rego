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
	not _spelt_otherwise(field)
}

deny contains {"msg": sprintf("%s must not be null", [field]), "path": [field]} if {
	some field, type in table.row.required
	input.shape[field] == "null"
	type != "flag"
}

deny contains {"msg": sprintf("%s is needed when %s is %v", [field, need.when, label]), "path": [field]} if {
	some need in table.row.needs
	label := input.labels[need.when]
	label in need.is
	some field in need.fields
	_left_out(field)
}

warn contains {"msg": sprintf("%s leaves out %s", [input.type, field]), "path": [field]} if {
	some field, _ in table.row.expected
	_left_out(field)
	not _spelt_otherwise(field)
}

_left_out(field) if object.get(input.shape, field, "null") == "null"

_spelt_otherwise(field) if {
	some other, shape in input.shape
	regex.match(table.row.spellings[field], other)
	not shape in {"null", "blank", "empty"}
}
