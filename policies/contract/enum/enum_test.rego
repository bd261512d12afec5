package contract.enum_test

import future.keywords.not

import data.contract.enum
import data.smokegate.given

_row := {
	"optional": {"state": "string|object", "tags": "strings", "plan": "boolean"},
	"enums": {"state": ["open", "closed"], "tags": ["bug"], "plan": [true]},
}

test_errors[name] if {
	some name, [fields, places] in {
		"known": [{"state": "open", "tags": ["bug"], "plan": true}, []],
		"unknown": [{"state": "Open"}, ["state"]],
		"in a list": [{"tags": ["bug", "idea"]}, ["tags/1"]],
		"fixed": [{"plan": false}, ["plan"]],
		"null": [{"state": null}, []],
		"a record": [{"state": {"label": "x"}}, []],
		"wrong types": [{"state": 7, "tags": [7]}, []],
	}
	labels := object.filter(fields, _row.enums)
	record := object.union(given.record("note_v0", fields), {"labels": labels})
	findings := enum.deny with input as record with data.smokegate.records as {"note_v0": _row}
	given.places(findings) == sort(places)
}
