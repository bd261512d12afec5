package contract.candidate_admission_test

import future.keywords.not

import data.contract.candidate_admission

_sound := {
	"admission": {"state": "admitted", "successors": []},
	"decision": {"route": "proceed", "candidate_runnable": true},
}

_cases := {
	"sound": [{}, set()],
	"pending": [
		{
			"admission": {"state": "evidence_required", "successors": [{}]},
			"decision": {"route": null, "candidate_runnable": false},
		},
		set(),
	],
	"pending and routed": [
		{"admission": {"state": "evidence_required"}},
		{["decision", "route"], ["admission", "successors"], ["decision", "candidate_runnable"]},
	],
	"unverified and stuck": [
		{
			"admission": {"state": "verification_required", "successors": []},
			"decision": {"route": null, "candidate_runnable": false},
		},
		{["admission", "successors"]},
	],
	"runnable beside an open pull request": [
		{"decision": {"route": "reuse_existing_pr"}},
		{["decision", "candidate_runnable"]},
	],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := candidate_admission with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
