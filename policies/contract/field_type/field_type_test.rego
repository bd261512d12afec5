package contract.field_type_test

import future.keywords.not

import data.contract.field_type
import data.smokegate.given

_values := {
	"string": "a",
	"blank": " ",
	"number": 1,
	"boolean": false,
	"object": {},
	"empty": [],
	"strings": ["a"],
	"objects": [{}],
	"array": ["a", ""],
	"null": null,
}

test_what_each_type_accepts[type] if {
	some type, accepted in {
		"string": ["string"],
		"text": ["string", "blank"],
		"number": ["number"],
		"boolean": ["boolean"],
		"object": ["object"],
		"strings": ["strings", "empty"],
		"strings+": ["strings"],
		"objects": ["objects", "empty"],
		"objects+": ["objects"],
		"list": ["strings", "objects", "array", "empty"],
		"list+": ["strings", "objects", "array"],
		"string|number": ["string", "number"],
		"any": object.keys(_values),
		"flag": object.keys(_values),
	}
	table := {"note_v0": {"required": {field: type | some field, _ in _values}}}
	findings := field_type.deny with input as given.record("note_v0", _values) with data.smokegate.records as table

	# A null is for contract/required-field to judge.
	given.places(findings) == sort(object.keys(object.remove(_values, accepted)) - {"null"})
	every finding in findings {
		not endswith(finding.msg, "must be ")
	}
}

test_fields_of_every_presence[presence] if {
	record := given.record("note_v0", {"id": 7})
	some presence in ["required", "nullable", "expected", "optional"]
	table := {"note_v0": {presence: {"id": "string"}}}
	count(field_type.deny) == 1 with input as record with data.smokegate.records as table
}
