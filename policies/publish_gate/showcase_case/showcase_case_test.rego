package publish_gate.showcase_case_test

import future.keywords.not

import data.publish_gate.showcase_case

_sound := {"type": "showcase_case_v0", "record": {"source_status": "synthetic", "status": "public_safe_case"}}

_cases := {
	"sound": [{}, set(), set()],
	"private": [{"record": {"source_status": "private"}}, {["source_status"]}, set()],
	"public safe": [{"record": {"source_status": "synthetic_public_safe"}}, set(), set()],
	"unlabelled": [{"record": {"source_status": null}}, set(), set()],
	"pending": [{"record": {"status": "pending_owner_approval"}}, {["status"]}, set()],
	"refused": [
		{"record": {"consent": false, "consent_status": "requested", "showcase_consent": {"status": "rejected"}}},
		{["consent"], ["consent_status"], ["showcase_consent"]},
		set(),
	],
	"given": [
		{
			"record": {
				"source_status": "public",
				"consent": true,
				"consent_status": "granted",
				"showcase_consent": {"status": "approved"},
			},
		},
		set(),
		set(),
	],
	"not needed": [{"record": {"consent": "not_required"}}, set(), set()],
	"unrecorded": [{"record": {"source_status": "public"}}, set(), {["consent"]}],
	"in the catalog": [{"type": "loopx_showcase_case", "record": {"source_status": "public"}}, set(), set()],
}

test_findings[name] if {
	some name, [change, errors, warnings] in _cases
	result := showcase_case with input as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
	{finding.path | some finding in result.warn} == warnings
}
