package publish_gate.anchor_showcase_test

import future.keywords.not

import data.publish_gate.anchor_showcase

_sound := {
	"graduation": {"status": "case_catalog"},
	"allowed_actions": {"current_level": "publish", "next_gate": "showcase"},
	"candidate": {"source_status": "public"},
	"showcase_consent": {"status": "requested", "allowed_surface": "none"},
}

_cases := {
	"sound": [{}, set(), set()],
	"gate waits": [
		{"graduation": {"status": "showcase"}, "showcase_consent": "approved"},
		{["allowed_actions", "next_gate"]},
		set(),
	],
	"consented": [
		{
			"graduation": {"status": "showcase"},
			"allowed_actions": {"next_gate": "none"},
			"showcase_consent": {"status": "approved"},
		},
		set(),
		set(),
	],
	"unrecorded": [
		{"graduation": {"status": "showcase"}, "allowed_actions": {"next_gate": "none"}, "showcase_consent": null},
		set(),
		{["showcase_consent"]},
	],
	"showcase level": [
		{"allowed_actions": {"current_level": "showcase"}, "showcase_consent": "requested"},
		{["showcase_consent", "status"]},
		set(),
	],
	"given by flag": [{"allowed_actions": {"current_level": "showcase"}, "showcase_consent": true}, set(), set()],
	"refused by flag": [
		{"allowed_actions": {"current_level": "showcase"}, "showcase_consent": false},
		{["showcase_consent", "status"]},
		set(),
	],
	"public case": [
		{"showcase_consent": {"allowed_surface": "public_case"}},
		{["showcase_consent", "status"]},
		set(),
	],
	"private launch": [
		{
			"showcase_consent": {"status": "approved", "allowed_surface": "launch_material"},
			"candidate": {"source_status": "private"},
		},
		{["showcase_consent", "allowed_surface"]},
		set(),
	],
	"private and unshown": [
		{"showcase_consent": {"status": "rejected"}, "candidate": {"source_status": "private"}},
		set(),
		set(),
	],
	"no consent needed": [{"showcase_consent": null}, set(), set()],
	"refused card": [
		{"showcase_consent": {"status": "rejected", "allowed_surface": "anonymized_card"}},
		{["showcase_consent", "status"]},
		set(),
	],
	"requested card": [
		{"showcase_consent": {"status": "requested", "allowed_surface": "anonymized_card"}},
		set(),
		{["showcase_consent", "status"]},
	],
	"not_requested card": [
		{"showcase_consent": {"status": "not_requested", "allowed_surface": "anonymized_card"}},
		set(),
		{["showcase_consent", "status"]},
	],
	"still listed as missing": [
		{
			"status": "showcase", "showcase_consent": null,
			"allowed_actions": {"next_gate": "none"}, "human_gates": ["showcase consent is missing"],
		},
		{["showcase_consent"]},
		set(),
	],
	"listed before a showcase": [{"showcase_consent": null, "human_gates": ["consent is missing"]}, set(), set()],
	"other gates listed": [
		{
			"status": "showcase", "showcase_consent": null,
			"allowed_actions": {"next_gate": "none"}, "human_gates": ["the score changes the plan"],
		},
		set(),
		{["showcase_consent"]},
	],
	"given at graduation": [
		{"status": "showcase", "showcase_consent": null, "graduation": {"consent": true}, "human_gates": ["consent"]},
		set(),
		set(),
	],
	"given and refused": [
		{"status": "showcase", "showcase_consent": true, "graduation": {"consent_status": "rejected"}},
		{["showcase_consent", "status"]},
		set(),
	],
	"no gate passed": [{"status": "showcase", "showcase_consent": null}, {["showcase_consent"]}, set()],
}

test_findings[name] if {
	some name, [change, errors, warnings] in _cases
	result := anchor_showcase with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
	{finding.path | some finding in result.warn} == warnings
}
