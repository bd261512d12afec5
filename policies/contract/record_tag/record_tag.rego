# METADATA
# title: A record's tag matches its place
# description: >-
#   A list of sources holds sources. A record tagged as something else there would be
#   skipped or misread by whatever selects records by schema_version.
# custom:
#   records: ["@table"]
#   hint: correct schema_version, or move the record to where its type belongs
package contract.record_tag

import future.keywords.not

import data.smokegate.table

deny contains {"msg": sprintf("a record in this place must be a %s", [input.type]), "path": ["schema_version"]} if {
	table.row.required.schema_version
	input.shape.schema_version == "string"
	input.record.schema_version != input.type
}
