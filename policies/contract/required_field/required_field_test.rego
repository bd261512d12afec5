package contract.required_field_test

import future.keywords.not

import data.contract.required_field

_table := {"note_v0": {
	"required": {"id": "string"},
	"nullable": {"closed_at": "string"},
	"expected": {"author": "string"},
	"optional": {"tags": "strings"},
}}

test_presence[name] if {
	some name, [shape, errors, warnings] in {
		"complete": [{"id": "string", "closed_at": "null", "author": "string"}, set(), set()],
		"absent": [{}, {["id"], ["closed_at"]}, {["author"]}],
		"null": [{"id": "null", "closed_at": "null", "author": "null", "tags": "null"}, {["id"]}, {["author"]}],
	}
	result := required_field with input as {"type": "note_v0", "shape": shape} with data.smokegate.records as _table
	{finding.path | some finding in result.deny} == errors
	{finding.path | some finding in result.warn} == warnings
}
