# METADATA
# title: A plan leaves the decisions open
# description: >-
#   A workflow plan comes before feasibility and before any patch. It offers all three routes,
#   allows a fix only for an admitted issue, and has nothing ready for review.
# custom:
#   records: [issue_fix_workflow_plan_packet_v0]
#   hint: run workflow-plan again, and leave the choice of route to feasibility
package contract.workflow_plan

import future.keywords.not

deny contains {"msg": sprintf("the %s route is missing", [route]), "path": ["resolution_route_candidates"]} if {
	some route in ["fix_pr", "comment_only", "triage_only"]
	not route in {candidate.route | some candidate in input.record.resolution_route_candidates}
}

deny contains {"msg": "the issue is not admitted for a fix", "path": ["candidate_fix_workflow_allowed"]} if {
	input.record.candidate_fix_workflow_allowed == true
	input.record.candidate_preflight.decision.candidate_runnable == false
}

deny contains {"msg": "a plan cannot be ready for review", "path": ["review_packet_preview", "ready"]} if {
	input.record.review_packet_preview.ready == true
}
