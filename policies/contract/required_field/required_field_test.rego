package contract.required_field_test

import future.keywords.not

import data.contract.required_field
import data.smokegate.given

_row := {
	"required": {"id": "string", "safe": "flag"},
	"nullable": {"closed_at": "string"},
	"expected": {"author": "string"},
	"optional": {"state": "string", "reason": "string"},
	"enums": {"state": ["open", "closed"]},
	"needs": [{"when": "state", "is": ["closed"], "fields": ["reason"]}],
	"spellings": {"id": "_id$", "author": "writer"},
	"borrowed_by": ["ok", "errors"],
}

test_errors[name] if {
	some name, [fields, places] in {
		"complete": [{"id": "n", "safe": true, "closed_at": null, "author": "a"}, []],
		"absent": [{}, ["id", "safe", "closed_at"]],
		"null": [{"id": null, "safe": null, "closed_at": null}, ["id"]],
		"needed": [{"id": "n", "safe": true, "closed_at": null, "author": "a", "state": "closed"}, ["reason"]],
		"needed, null": [
			{"id": "n", "safe": true, "closed_at": null, "author": "a", "state": "closed", "reason": null},
			["reason"],
		],
		"needed, given": [
			{"id": "n", "safe": true, "closed_at": null, "author": "a", "state": "closed", "reason": "r"},
			[],
		],
		"not needed": [{"id": "n", "safe": true, "closed_at": null, "author": "a", "state": "open"}, []],
		"other spelling": [{"note_id": "n", "safe": true, "closed_at": null}, []],
		"other spellings without a value": [
			{"a_id": null, "b_id": " ", "c_id": [], "safe": true, "closed_at": null},
			["id"],
		],
		"borrowed tag": [{"ok": true, "errors": []}, []],
		"more than the borrower has": [{"ok": true, "errors": [], "id": "n"}, ["safe", "closed_at"]],
	}
	labels := object.filter(fields, _row.enums)
	record := object.union(given.record("note_v0", fields), {"labels": labels})
	findings := required_field.deny with input as record with data.smokegate.records as {"note_v0": _row}
	given.places(findings) == sort(places)
}

test_warnings[name] if {
	some name, [fields, places] in {
		"complete": [{"id": "n", "safe": true, "closed_at": null, "author": "a"}, []],
		"absent": [{}, ["author"]],
		"null": [{"author": null}, ["author"]],
		"other spelling": [{"writer": "w"}, []],
	}
	labels := object.filter(fields, _row.enums)
	record := object.union(given.record("note_v0", fields), {"labels": labels})
	findings := required_field.warn with input as record with data.smokegate.records as {"note_v0": _row}
	given.places(findings) == sort(places)
}
