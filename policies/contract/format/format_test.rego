package contract.format_test

import future.keywords.not

import data.contract.format
import data.smokegate.given

_row := {"optional": {"size": "number", "refs": "strings"}, "formats": {"size": "count", "refs": "token"}}

test_errors[name] if {
	some name, [fields, places] in {
		"well formed": [{"size": 0, "refs": ["a"]}, []],
		"scalar": [{"size": -1}, ["size"]],
		"in a list": [{"refs": ["a", "b c"]}, ["refs/1"]],
		"wrong types": [{"size": "1", "refs": null}, []],
	}
	record := given.record("note_v0", fields)
	findings := format.deny with input as record with data.smokegate.records as {"note_v0": _row}
	given.places(findings) == sort(places)
}

test_every_format_has_words[name] if {
	some name in ["count", "positive", "digest", "timestamp", "token", "public_url", "handle_url"]
	table := {"note_v0": {"required": {"value": "string"}, "formats": {"value": name}}}
	count(format.deny) == 1 with input as given.record("note_v0", {"value": "?"}) with data.smokegate.records as table
}
