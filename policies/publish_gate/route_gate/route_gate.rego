# METADATA
# title: A route gates every write it leads to
# description: >-
#   A fix ends in a pull request, a review request, a merge and a release; a comment ends in a
#   post. An action that the gate does not list would need nobody's approval.
# custom:
#   records: [issue_fix_feasibility_transition_v0]
#   hint: list the action in required_before, and in blocked_before until it is authorized
package publish_gate.route_gate

import future.keywords.not

deny contains {
	"msg": sprintf("no gate stands before %s", [concat(", ", ungated)]),
	"path": ["external_write_gate", "required_before"],
} if {
	ungated := _writes[input.record.route] - {action | some action in input.record.external_write_gate.required_before}
	count(ungated) > 0
}

_writes := {
	"fix_pr": {"external_pr_creation", "external_review_request", "merge", "publish"},
	"comment_only": {"external_issue_comment"},
}
