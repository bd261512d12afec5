# METADATA
# title: Work on an issue starts only once it is admitted
# description: >-
#   Until the search for earlier pull requests and maintainers' comments is complete, an issue
#   has no route and only a successor that gathers the evidence. Starting sooner duplicates or
#   overrules someone's work.
# custom:
#   records: [issue_fix_candidate_preflight_v0]
#   hint: collect the candidate evidence and run workflow-plan again
package contract.candidate_admission

import future.keywords.not

deny contains {"msg": "a route is chosen while admission is pending", "path": ["decision", "route"]} if {
	_pending
	input.record.decision.route != null
}

deny contains {"msg": "nothing is planned to settle the admission", "path": ["admission", "successors"]} if {
	_pending
	input.record.admission.successors == []
}

deny contains {"msg": "the issue is runnable without being admitted", "path": ["decision", "candidate_runnable"]} if {
	input.record.decision.candidate_runnable == true
	[input.record.admission.state, input.record.decision.route] != ["admitted", "proceed"]
}

_pending if input.record.admission.state in {"evidence_required", "verification_required"}
