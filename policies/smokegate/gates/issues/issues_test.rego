package smokegate.gates.issues_test

import future.keywords.not

import data.smokegate.gates.issues
import data.smokegate.given

# Answers without a text are not shown.
_said contains answer if {
	some answer in issues.answers
	not answer.text == ""
}

test_signal if {
	record := given.record("issue_meta_surface_item_v0", {
		"repo_handle": "a/b",
		"issue_handle": "#1",
		"anchor_id": "x",
		"status": "signal",
		"owner_route": "repo_owner",
		"promotion_target": "agent_todo",
		"validation_surface": "unit tests",
	})
	_said == {
		{
			"question": "handles",
			"subject": "a/b #1",
			"text": "an issue or pull request, by its metadata; anchor x; status signal",
		},
		{"question": "validation", "subject": "a/b #1", "text": "unit tests"},
		{
			"question": "waiting",
			"who": "repo owner",
			"subject": "a/b #1",
			"text": "Promote this signal, or leave it; suggested: agent todo",
		},
	} with input as record
}

test_anchor if {
	record := given.record("issue_meta_surface_item_v0", {
		"repo_handle": "a/b",
		"issue_handle": "#1",
		"status": "selected_anchor",
		"owner_route": "repo_owner",
	})
	_said == {
		{
			"question": "handles",
			"subject": "a/b #1",
			"text": "an issue or pull request, by its metadata; status selected anchor",
		},
	} with input as record
}

test_observation if {
	record := given.record("issue_fix_feasibility_observation_v0", {
		"repo": "a/b",
		"issue_ref": "issues_1",
		"validation_label": "unit tests",
	})
	_said == {
		{"question": "handles", "subject": "a/b issues_1", "text": "an issue or pull request, by its metadata"},
		{"question": "validation", "subject": "a/b issues_1", "text": "unit tests"},
	} with input as record
}

test_context if {
	record := given.record("issue_fix_repository_context_v0", {
		"repo": "a/b",
		"issue_ref": "issues_1",
		"unresolved_required_aspects": ["change_scope"],
		"sources": [{"reference": "README.md", "source_kind": "architecture_doc", "trust": "verified"}],
	})
	_said == {
		{"question": "handles", "subject": "README.md", "text": "architecture doc, verified"},
		{"question": "handles", "subject": "a/b issues_1", "text": "an issue or pull request, by its metadata"},
		{
			"question": "validation",
			"subject": "a/b issues_1",
			"text": "Current repository evidence for change scope",
		},
	} with input as record
}

test_grounded if {
	record := given.record("issue_fix_repository_context_v0", {
		"repo": "a/b",
		"issue_ref": "issues_1",
		"unresolved_required_aspects": [],
	})
	_said == {
		{"question": "handles", "subject": "a/b issues_1", "text": "an issue or pull request, by its metadata"},
	} with input as record
}

test_command if {
	record := given.record("issue_fix_validation_command_v0", {"command_label": "go test"})
	_said == {
		{"question": "validation", "subject": "the fix", "text": "go test"},
	} with input as record
}

test_outcome if {
	record := given.record("issue_fix_outcome_case_v0", {
		"repo": "a/b",
		"issue_ref": "issues_1",
		"validation": {"label": "unit tests", "status": "not_run"},
	})
	_said == {
		{"question": "handles", "subject": "a/b issues_1", "text": "an issue or pull request, by its metadata"},
		{"question": "validation", "subject": "a/b issues_1", "text": "unit tests: not run"},
	} with input as record
}

test_write_gate if {
	record := given.record("issue_fix_external_write_gate_v0", {
		"blocked_before": ["external_pr_creation", "external_issue_comment", "external_review_request", "merge"],
		"authorized_before": ["publish"],
	})
	_said == {
		{"question": "agent", "subject": "publish", "text": "The owner has granted the authority"},
		{
			"question": "blocked",
			"subject": "external_issue_comment",
			"text": "Until the owner grants the authority",
		},
		{"question": "blocked", "subject": "external_pr_creation", "text": "Until the owner grants the authority"},
		{
			"question": "blocked",
			"subject": "external_review_request",
			"text": "Until the owner grants the authority",
		},
		{"question": "blocked", "subject": "merge", "text": "Until the owner grants the authority"},
		{"question": "meanwhile", "subject": "the fix", "text": "Reproduce, patch and validate locally"},
		{
			"question": "waiting",
			"who": "the owner",
			"subject": "external_issue_comment",
			"text": "Grant or refuse the authority to comment on the issue",
		},
		{
			"question": "waiting",
			"who": "the owner",
			"subject": "external_pr_creation",
			"text": "Grant or refuse the authority to open a pull request",
		},
		{
			"question": "waiting",
			"who": "the owner",
			"subject": "external_review_request",
			"text": "Grant or refuse the authority to request a review",
		},
		{
			"question": "waiting",
			"who": "the owner",
			"subject": "merge",
			"text": "Grant or refuse the authority to merge",
		},
	} with input as record
}

test_satisfied_write_gate if {
	record := given.record("issue_fix_external_write_gate_v0", {"blocked_before": []})
	_said == set() with input as record
}

test_conditional_gate if {
	record := given.record("issue_fix_gate_projection_v0", {
		"gate_id": "g",
		"role": "user",
		"action_required": false,
		"blocks": ["comments"],
		"question": "Ask if need be",
		"safe_without_gate": ["triage"],
	})
	_said == {
		{"question": "blocked", "subject": "g", "text": "comments. Ask if need be"},
		{"question": "meanwhile", "subject": "g", "text": "triage"},
	} with input as record
}

test_raised_gate if {
	record := given.record("issue_fix_gate_projection_v0", {
		"gate_id": "g",
		"role": "owner",
		"action_required": true,
		"question": "Who owns it?",
	})
	_said == {
		{"question": "waiting", "who": "owner", "subject": "g", "text": "Who owns it?"},
	} with input as record
}

test_user_todo if {
	record := given.record("loopx_todo_writeback_preview_v0", {
		"role": "user",
		"action_kind": "grant",
		"text": "Grant it",
	})
	_said == {
		{"question": "waiting", "who": "the user", "subject": "grant", "text": "Grant it"},
	} with input as record
}

test_agent_todo if {
	record := given.record("agent_todo_candidate_v0", {
		"role": "agent",
		"action_kind": "repro",
		"title": "Reproduce it.",
		"stop_condition": "stop there",
		"validation_surface": "a failing test",
	})
	_said == {
		{"question": "agent", "subject": "repro", "text": "Reproduce it; stop there"},
		{"question": "validation", "subject": "repro", "text": "a failing test"},
	} with input as record
}

test_finished if {
	record := given.record("issue_fix_pr_lifecycle_transition_v0", {
		"role": "agent",
		"action_kind": "close",
		"text": "Close it",
		"decision": "no_followup",
	})
	_said == set() with input as record
}

test_unreviewed if {
	record := given.record("issue_fix_pr_lifecycle_observation_v0", {
		"repo": "a/b",
		"pr_ref": "pull_2",
		"state": "OPEN",
		"review_decision": "REVIEW_REQUIRED",
		"checks": {"aggregate": "NO_CHECKS"},
	})
	_said == {
		{"question": "handles", "subject": "a/b pull_2", "text": "an issue or pull request, by its metadata"},
		{
			"question": "peer_review",
			"subject": "a/b pull_2",
			"text": "The pull request needs a maintainer's approval to merge",
		},
		{"question": "validation", "subject": "a/b pull_2", "text": "Its CI checks: no checks"},
	} with input as record
}

test_reviewed if {
	record := given.record("issue_fix_pr_lifecycle_observation_v0", {
		"repo": "a/b",
		"pr_ref": "pull_2",
		"state": "OPEN",
		"review_decision": "APPROVED",
		"checks": {"aggregate": "NO_CHECKS"},
	})
	_said == {
		{"question": "handles", "subject": "a/b pull_2", "text": "an issue or pull request, by its metadata"},
		{"question": "validation", "subject": "a/b pull_2", "text": "Its CI checks: no checks"},
	} with input as record
}

test_closed if {
	record := given.record("issue_fix_pr_lifecycle_observation_v0", {
		"repo": "a/b",
		"pr_ref": "pull_2",
		"state": "CLOSED",
		"review_decision": "REVIEW_REQUIRED",
		"checks": {"aggregate": "NO_CHECKS"},
	})
	_said == {
		{"question": "handles", "subject": "a/b pull_2", "text": "an issue or pull request, by its metadata"},
	} with input as record
}

test_review_packet if {
	record := given.record("issue_fix_pr_review_packet_v0", {"readiness_blockers": ["no_branch"]})
	_said == {
		{
			"question": "peer_review",
			"subject": "the fix",
			"text": "A reviewer reads the patch before a pull request is opened; not ready: no branch",
		},
	} with input as record
}
