package source_boundary.evidence_boundary_test

import future.keywords.not

import data.source_boundary.evidence_boundary

_sound := {"allowed": ["patch summary", "CI status without raw logs"], "forbidden": ["issue text", 7]}

_cases := {
	"sound": [{}, set()],
	"overlap": [{"allowed": ["patch summary", "Issue_Text"]}, {["allowed", 1]}],
	"overlap in an intake": [
		{"allowed_evidence": ["chat"], "forbidden_evidence": ["chat"]},
		{["allowed_evidence", 0]},
	],
	"never allowed": [{"allowed": ["credentials", "raw runtime traces"]}, {["allowed", 0], ["allowed", 1]}],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := evidence_boundary with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
