# METADATA
# title: A plan does not act
# description: >-
#   Previews, candidate routes, local branches and recommendations say what could be done next.
#   One that would write by itself, or drops the gate before its write, has become an action
#   that nobody approved.
# custom:
#   records: [
#     loopx_todo_writeback_preview_v0, issue_fix_feasibility_transition_v0,
#     issue_fix_pr_lifecycle_transition_v0, issue_fix_resolution_route_candidate_v0,
#     github_issue_metadata_adapter_preview_v0, experiment_replan_v0,
#     issue_fix_reviewer_policy_v0, issue_fix_caller_repo_branch_artifact_v0,
#     issue_fix_repo_branch_artifact_v0, issue_fix_base_snapshot_v0
#     ]
#   hint: restore the flag, and act through the command's --execute step
package publish_gate.plan_only

import future.keywords.not

deny contains {"msg": sprintf("%s must be %v in a plan", [flag, safe]), "path": [flag]} if {
	some flag, safe in {
		"would_write": false,
		"would_write_todo": false,
		"live_read_allowed_by_default": false,
		"requires_user_gate_before_external_write": true,
		"requires_explicit_authorization": true,
		"external_remote_used": false,
		"recommendation_is_assignment": false,
		"external_review_request_authority_required": true,
	}
	input.record[flag] != safe
}
