package contract.reference_test

import future.keywords.not

import data.contract.reference
import data.smokegate.given

_row := {
	"required": {"books": "objects"},
	"optional": {"films": "objects"},
	"ids": {"books": "id", "films": "id"},
	"references": [
		{"from": "notes", "field": "about", "to": ["books", "films"]},
		{"from": "notes", "field": "see", "each": true, "to": ["books"]},
		{"from": "notes", "within": "quotes", "field": "book", "to": ["books"]},
	],
}

test_errors[name] if {
	some name, [fields, places] in {
		"resolved": [
			{
				"books": [{"id": "a"}],
				"films": [{"id": "f"}],
				"notes": [{"about": "f", "see": ["a"], "quotes": [{"book": "a"}]}],
			},
			[],
		],
		"one": [{"books": [{"id": "a"}], "notes": [{"about": "a"}, {"about": "x"}]}, ["notes/1/about"]],
		"in a list": [{"books": [{"id": "a"}], "notes": [{"see": ["a", "x"]}]}, ["notes/0/see/1"]],
		"one list deeper": [
			{"books": [{"id": "a"}], "notes": [{"quotes": [{"book": "x"}]}]},
			["notes/0/quotes/0/book"],
		],
		"wrong types": [
			{
				"books": [{"id": "a"}],
				"notes": [{"about": 7, "see": "x", "book": "x"}, {"about": " "}, {"about": ["x"]}],
			},
			[],
		],
		"broken target": [{"books": "a", "notes": [{"about": "a"}]}, []],
	}
	record := given.record("note_v0", fields)
	findings := reference.deny with input as record with data.smokegate.records as {"note_v0": _row}
	given.places(findings) == sort(places)
}
