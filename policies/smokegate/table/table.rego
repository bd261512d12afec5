# METADATA
# description: |
#   Reads the record table, data.smokegate.records: one row for each record type.
#   docs/record-table.md describes the keys of a row.
package smokegate.table

import future.keywords.not

# METADATA
# description: The row of the record being judged; undefined if it only borrows the type's tag.
row := data.smokegate.records[input.type] if not _borrows_tag

# METADATA
# description: The declared type of each field that the row knows.
types[field] := type if {
	some presence in ["required", "nullable", "expected", "optional"]
	some field, type in row[presence]
}

# METADATA
# description: Holds if the field is there and has its declared type.
well_typed(field) if {
	some type in split(types[field], "|")
	input.shape[field] in _shapes[type]
}

_borrows_tag if sort(data.smokegate.records[input.type].borrowed_by) == sort(object.keys(input.shape))

_shapes := {
	"string": {"string"},
	"text": {"string", "blank"},
	"number": {"number"},
	"boolean": {"boolean"},
	"object": {"object"},
	"strings": {"strings", "empty"},
	"strings+": {"strings"},
	"objects": {"objects", "empty"},
	"objects+": {"objects"},
	"list": {"strings", "objects", "array", "empty"},
	"list+": {"strings", "objects", "array"},
}
