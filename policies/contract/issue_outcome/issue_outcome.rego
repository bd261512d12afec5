# METADATA
# title: An outcome claims no more than its pull request shows
# description: >-
#   Outcomes feed the metric board. A case counts as merged, or as ready to merge, only when the
#   pull request that it records says so.
# custom:
#   records: [issue_fix_outcome_case_v0]
#   hint: project the outcome again from the current pr-lifecycle packet
package contract.issue_outcome

import future.keywords.not

deny contains {"msg": "the pull request does not bear out this stage", "path": ["stage"]} if {
	state := {"merged": "MERGED", "closed_without_merge": "CLOSED"}[input.record.stage]
	not input.record.pull_request.state == state
}

deny contains {"msg": "the pull request is not approved with passing checks", "path": ["stage"]} if {
	input.record.stage == "merge_ready"
	not _mergeable
}

_mergeable if {
	input.record.pull_request.review_decision == "APPROVED"
	input.record.pull_request.checks.aggregate == "PASSING"
}
