package contract.record_tag_test

import future.keywords.not

import data.contract.record_tag
import data.smokegate.given

_row := {"required": {"schema_version": "string"}}

test_errors[name] if {
	some name, [fields, places] in {
		"own tag": [{"schema_version": "note_v0"}, []],
		"another tag": [{"schema_version": "note_v1"}, ["schema_version"]],
		"wrong type": [{"schema_version": 0}, []],
	}
	record := given.record("note_v0", fields)
	findings := record_tag.deny with input as record with data.smokegate.records as {"note_v0": _row}
	given.places(findings) == sort(places)
}

test_tags_that_name_no_type[name] if {
	some name, [type, tag, places] in {
		"null": ["(unnamed)", null, ["schema_version"]],
		"blank": ["(unnamed)", "", ["schema_version"]],
		"boolean": ["(unnamed)", true, ["schema_version"]],
		"number": ["(unnamed)", 2, []],
		"named by its place": ["note_v0", null, []],
	}
	given.places(record_tag.deny) == places with input as given.record(type, {"schema_version": tag})
}

test_untagged_part_may_carry_any_tag if {
	record := given.record("note_v0", {"schema_version": "note_v1"})
	count(record_tag.deny) == 0 with input as record with data.smokegate.records as {"note_v0": {}}
}
