package contract.duplicate_id_test

import future.keywords.not

import data.contract.duplicate_id
import data.smokegate.given

_row := {"ids": {"books": "id", "tags": ""}}

test_errors[name] if {
	some name, [fields, places] in {
		"unique": [{"books": [{"id": "a"}, {"id": "b"}], "tags": ["a", "b"]}, []],
		"repeated": [{"books": [{"id": "b"}, {"id": "a"}, {"id": "b"}, {"id": "b"}]}, ["books/2/id", "books/3/id"]],
		"adjacent": [{"books": [{"id": "a"}, {"id": "a"}]}, ["books/1/id"]],
		"plain list": [{"tags": ["a", "b", "a"]}, ["tags/2"]],
		"no IDs": [{"books": [{}, {}, {"id": null}, {"id": null}, 7]}, []],
		"no list": [{"books": 7}, []],
	}
	record := given.record("note_v0", fields)
	findings := duplicate_id.deny with input as record with data.smokegate.records as {"note_v0": _row}
	given.places(findings) == sort(places)
}
