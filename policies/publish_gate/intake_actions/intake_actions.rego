# METADATA
# title: An intake allows only what its evidence supports
# description: >-
#   Actions are promoted one rung at a time. Work needs a public source and a maintainer who has
#   not declined; a plan needs an owner; a patch needs review; and anything posted needs
#   confirmed interest and review.
# custom:
#   records: [issue_pr_solver_maintainer_intake_v0]
#   hint: set the action to false until the condition in the message is met
package publish_gate.intake_actions

import future.keywords.not

deny contains {"msg": sprintf("%s is allowed %s", [action, reason]), "path": ["allowed_actions", action]} if {
	some [reason, actions] in _barred
	some action in actions
	input.record.allowed_actions[action] == true
}

_posts := {"open_pr", "post_comment"}

_needs_owner := {"draft_plan", "prepare_patch"} | _posts

_work := {"reproduce"} | _needs_owner

_rung_below := {
	"triage": "observe",
	"reproduce": "triage",
	"draft_plan": "reproduce",
	"prepare_patch": "draft_plan",
	"open_pr": "prepare_patch",
	"post_comment": "triage",
}

_barred contains [sprintf("while %s is not", [below]), {action}] if {
	some action, below in _rung_below
	input.record.allowed_actions[below] == false
}

_barred contains ["on a source that is not public", ({"triage"} | _work)] if {
	input.record.candidate.source_status in {"private", "forbidden"}
}

_barred contains ["before the source is reviewed", _work] if input.record.candidate.source_status == "needs_review"

_barred contains ["though the maintainer declined", _work] if input.record.repo_fit.maintainer_interest == "rejected"

_barred contains ["before the maintainer confirmed interest", _posts] if {
	input.record.repo_fit.maintainer_interest in {"likely", "unknown"}
}

_barred contains ["with no owner to route it to", _needs_owner] if input.record.owner_routing.route_owner == "unknown"

_barred contains [sprintf("with no review required before %s", [step]), {action}] if {
	some action, step in {"prepare_patch": "patch", "post_comment": "public_comment"}
	not step in input.record.owner_routing.review_required_before
}
