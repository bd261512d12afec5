# METADATA
# title: A fix rests on grounded context
# description: >-
#   LoopX chooses a fix whatever the repository context shows, and a person may accept that, so
#   it is a warning. Reporting more confidence than the context has is an error.
# custom:
#   records: [issue_fix_feasibility_v0]
#   hint: pass --repository-context-json with current sources for change scope, reproduction and validation
package source_boundary.grounded_fix

import future.keywords.not

warn contains {"msg": "a fix is chosen on context that is not grounded", "path": ["decision", "route"]} if {
	input.record.decision.route == "fix_pr"
	_status != "grounded"
}

deny contains {"msg": "this differs from the observed context", "path": ["repository_context_effect", field]} if {
	some field, observed in {"context_status": _status, "route_confidence": _status, "context_fingerprint": _fingerprint}
	input.record.repository_context_effect[field] != observed
}

default _status := "not_provided"

_status := input.record.observation.repository_context.context_status

default _fingerprint := null

_fingerprint := input.record.observation.repository_context.context_fingerprint
