# METADATA
# title: Experts and memory only advise
# description: >-
#   The repository at its revision is the authority. An expert's answer or a remembered lesson
#   must be checked against it, and a knowledge bundle can at best be verified.
# custom:
#   records: [issue_fix_repository_context_input_source, issue_fix_repository_context_source_v0]
#   hint: mark the source advisory, and cite the repository file that confirms it
package source_boundary.advisory_source

import future.keywords.not

deny contains {"msg": "this kind of source cannot carry so much trust", "path": ["trust"]} if {
	input.record.trust in _too_much[input.record.source_kind]
}

deny contains {"msg": "only an expert can be consulted", "path": ["consultation_state"]} if {
	input.record.source_kind != "external_expert"
	input.record.consultation_state in {"available", "queried", "unavailable"}
}

_too_much := {
	"external_expert": {"authoritative", "verified"},
	"memory_retrieval": {"authoritative", "verified"},
	"knowledge_bundle": {"authoritative"},
}
