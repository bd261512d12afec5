package source_boundary.advisory_source_test

import future.keywords.not

import data.source_boundary.advisory_source

_sound := {"source_kind": "knowledge_bundle", "trust": "verified", "consultation_state": "not_applicable"}

_cases := {
	"sound": [{}, set()],
	"authoritative external_expert": [{"source_kind": "external_expert", "trust": "authoritative"}, {["trust"]}],
	"verified external_expert": [{"source_kind": "external_expert", "trust": "verified"}, {["trust"]}],
	"authoritative memory_retrieval": [{"source_kind": "memory_retrieval", "trust": "authoritative"}, {["trust"]}],
	"verified memory_retrieval": [{"source_kind": "memory_retrieval", "trust": "verified"}, {["trust"]}],
	"authoritative bundle": [{"trust": "authoritative"}, {["trust"]}],
	"queried expert": [
		{"source_kind": "external_expert", "trust": "advisory", "consultation_state": "queried"},
		set(),
	],
	"available bundle": [{"consultation_state": "available"}, {["consultation_state"]}],
	"queried bundle": [{"consultation_state": "queried"}, {["consultation_state"]}],
	"unavailable bundle": [{"consultation_state": "unavailable"}, {["consultation_state"]}],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := advisory_source with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
