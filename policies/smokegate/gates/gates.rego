# METADATA
# description: |
#   Says which package under smokegate.gates reads which records for `smokegate gates`.
#   Each gets the input of a rule that names record types, and has a set, answers.
package smokegate.gates

import future.keywords.not

# METADATA
# description: |
#   The readers by package name. One that is "deep" reads the records inside its
#   record too, and is not given them again.
readers := {
	"flags": {"types": ["*"]},
	"surface": {"types": ["content_ops_surface_v0"]},
	"content": {"types": [
		"source_item_v0", "angle_candidate_v0", "draft_item_v0", "publish_gate_v0",
		"content_ops_item_v0", "content_ops_queue_item", "content_ops_todo_candidate",
	]},
	"connectors": {"types": [
		"connector_trial_v0", "content_ops_private_connector_owner_gate_v0", "exploration_lane",
		"connector_call_intent_v0", "connector_approval_gate_v0", "github_public_channel_ref_v0",
	]},
	"goals": {"deep": true, "types": [
		"loopx_status", "loopx_quota_decision", "loopx_todo_reply", "loopx_state_todos_v0", "loopx_review_packet",
		"loopx_turn_envelope_v0", "todo_summary_v0", "todo_item_v0", "todo_handoff_gate_v1",
	]},
	"issues": {"types": [
		"issue_meta_surface_item_v0", "public_issue_metadata_fixture_v0", "github_issue_metadata_preview_v0",
		"issue_fix_issue_signal", "issue_fix_feasibility_observation_v0", "issue_fix_pr_lifecycle_observation_v0",
		"issue_fix_external_write_gate_v0", "issue_fix_gate_projection_v0", "issue_fix_pr_lifecycle_transition_v0",
		"issue_fix_pr_review_packet_v0", "issue_fix_validation_command_v0", "issue_fix_repository_context_v0",
		"issue_fix_outcome_case_v0", "agent_todo_candidate_v0", "loopx_todo_writeback_preview_v0",
	]},
	"anchors": {"types": ["issue_pr_solver_anchor_coordination_v0", "issue_pr_solver_maintainer_intake_v0"]},
	"experiments": {"types": [
		"domain_pack_contract_v0", "ml_experiment_result_v0", "volc_mlp_task_packet_v0",
		"benchmark_artifact_path_classification_v0",
	]},
	"substrate": {"types": [
		"capability_gate_v0", "operator_gate", "signal_v0", "artifact_handle_v0", "observable_artifact_handle_v0",
		"todo_lifecycle_v0", "handoff_packet_v0", "publish_boundary_v0",
	]},
}

# METADATA
# description: Replies meant for the operator alone, which hold local paths by design.
operator_types := {
	"loopx_status", "loopx_quota_decision", "loopx_todo_reply", "loopx_state_todos_v0",
	"loopx_review_packet", "loopx_turn_envelope_v0", "loopx_reply", "loopx_state_issue_meta_v0",
}
