package source_boundary.authority_source_test

import future.keywords.not

import data.source_boundary.authority_source

_sound := {
	"boundary": "local_private",
	"source_ref": "redacted:0a1b",
	"url": null,
	"source_ref_kind": "url",
	"source_ref_redacted": true,
}

_cases := {
	"sound": [{}, set()],
	"stored": [
		{"source_ref": "wiki/design", "url": "wiki/design", "link": "wiki/design", "path": "wiki/design"},
		{["source_ref"], ["url"], ["link"], ["path"]},
	],
	"public": [{"boundary": "public", "url": "https://example.com"}, set()],
	"unreviewed": [{"boundary": null, "source_status": "needs_review", "path": "notes.md"}, {["path"]}],
	"not redacted": [{"source_ref_redacted": false}, {["source_ref_redacted"]}],
	"nothing to redact": [{"source_ref_redacted": false, "source_ref_kind": null}, set()],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := authority_source with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
