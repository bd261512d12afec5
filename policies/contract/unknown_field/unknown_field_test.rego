package contract.unknown_field_test

import future.keywords.not

import data.contract.unknown_field
import data.smokegate.given

_row := {"required": {"id": "string"}, "optional": {"note": "string"}, "closed": true, "borrowed_by": ["ok"]}

test_errors[name] if {
	some name, [fields, places] in {
		"known": [{"id": "n", "note": null}, []],
		"extra": [{"id": "n", "notes": "x"}, ["notes"]],
		"borrowed tag": [{"ok": true}, []],
	}
	record := given.record("note_v0", fields)
	findings := unknown_field.deny with input as record with data.smokegate.records as {"note_v0": _row}
	given.places(findings) == sort(places)
}
