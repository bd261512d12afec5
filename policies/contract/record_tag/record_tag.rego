# METADATA
# title: A record's tag names its type
# description: >-
#   Readers select records by schema_version. They skip or misread one whose tag is
#   null, blank or a near miss of its type's name, and one in a list of sources that is
#   tagged as something else.
# custom:
#   records: ["@table", "(unnamed)"]
#   hint: correct schema_version, or move the record to where its type belongs
package contract.record_tag

import future.keywords.not

import data.smokegate.table

deny contains {"msg": sprintf("the tag of this record must be %s", [input.type]), "path": ["schema_version"]} if {
	table.row.required.schema_version
	input.shape.schema_version == "string"
	input.record.schema_version != input.type
}

deny contains {"msg": "schema_version names no type", "path": ["schema_version"]} if {
	input.type == "(unnamed)"
	input.shape.schema_version in {"null", "blank", "boolean"}
}
