# METADATA
# title: Intake and planning read only public metadata
# description: >-
#   The checkout is read only after an approved --execute. Until then, and while a pull request
#   is monitored, nothing may read or need private repository state.
# custom:
#   records: [
#     content_ops_issue_fix_intake_packet_v0, content_ops_issue_fix_metadata_preview_packet_v0,
#     issue_fix_intake_boundary, public_issue_metadata_fixture_v0,
#     github_issue_metadata_preview_v0, code_context_route_v0, issue_fix_code_route_v0,
#     issue_fix_acceptance_loop_v0, issue_fix_workflow_plan_packet_v0, issue_fix_feasibility_v0,
#     issue_fix_pr_lifecycle_monitor_v0, issue_fix_caller_repo_branch_packet_v0
#     ]
#   hint: work from the issue's public metadata until the execution gate is passed
package source_boundary.metadata_first

import future.keywords.not

deny contains {"msg": "private repository state is used before its gate", "path": path} if {
	not input.record.dry_run == false
	some [path, value] in _claims
	value != false
}

_claims contains [["private_repo_state_read"], input.record.private_repo_state_read]

_claims contains [["requires_private_repo_state"], input.record.requires_private_repo_state]

_claims contains [["branch_plan", "private_repo_state_read"], input.record.branch_plan.private_repo_state_read]
