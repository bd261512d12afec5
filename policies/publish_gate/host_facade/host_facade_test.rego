package publish_gate.host_facade_test

import future.keywords.not

import data.publish_gate.host_facade

_sound := {
	"write_capabilities": ["gate_decision"],
	"cli_fallback": {"available": true, "required_for_writes": true},
	"boundary": {"remote_bind_default": false, "non_authoritative": true},
}

_cases := {
	"sound": [{}, set()],
	"no fallback": [
		{"cli_fallback": null},
		{["cli_fallback", "available"], ["cli_fallback", "required_for_writes"]},
	],
	"read only": [{"cli_fallback": null, "write_capabilities": []}, set()],
	"publishes": [
		{"write_capabilities": [7, "auto_merge"], "optional_write_capabilities": ["publish_post"]},
		{["write_capabilities", 1], ["optional_write_capabilities", 0]},
	],
	"claims": [
		{"boundary": {"remote_bind_default": true}, "has_own_authority": true, "can_merge": true, "flags": [true]},
		{["boundary", "remote_bind_default"], ["has_own_authority"], ["can_merge"]},
	],
	"defers by name": [{"authority": "none", "source_of_truth": "loopx_cli"}, set()],
	"claims by name": [{"authority": "write", "source_of_truth": "host_cache"}, {["authority"], ["source_of_truth"]}],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := host_facade with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
