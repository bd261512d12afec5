package smokegate.gates.connectors_test

import future.keywords.not

import data.smokegate.gates.connectors
import data.smokegate.given

# Answers without a text are not shown.
_said contains answer if {
	some answer in connectors.answers
	not answer.text == ""
}

test_gated_trial if {
	record := given.record("connector_trial_v0", {
		"trial_id": "t",
		"surface": "chat",
		"requires_user_gate": true,
		"trial_state": "ready_for_metadata_trial",
	})
	_said == {
		{
			"question": "waiting",
			"who": "the source's owner",
			"subject": "t",
			"text": "Approve or reject reading the metadata of chat",
		},
	} with input as record
}

test_gated_tool if {
	record := given.record("connector_trial_v0", {
		"trial_id": "t",
		"tool_hint": "reader",
		"requires_user_gate": true,
	})
	_said == {
		{
			"question": "waiting",
			"who": "the source's owner",
			"subject": "t",
			"text": "Approve or reject reading the metadata of reader",
		},
	} with input as record
}

test_gated_unnamed if {
	record := given.record("connector_trial_v0", {"trial_id": "t", "requires_user_gate": true})
	_said == {
		{
			"question": "waiting",
			"who": "the source's owner",
			"subject": "t",
			"text": "Approve or reject reading the metadata of this source",
		},
	} with input as record
}

test_open_trial if {
	record := given.record("connector_trial_v0", {
		"trial_id": "t",
		"surface": "feed",
		"requires_user_gate": false,
		"trial_state": "ready_for_metadata_trial",
	})
	_said == {
		{"question": "agent", "subject": "t", "text": "Observe the metadata of feed; no login, no posting"},
		{"question": "meanwhile", "subject": "t", "text": "Observe the metadata of feed; no login, no posting"},
	} with input as record
}

test_open_tool if {
	record := given.record("connector_trial_v0", {
		"trial_id": "t",
		"tool_hint": "reader",
		"requires_user_gate": false,
		"trial_state": "ready_for_metadata_trial",
	})
	_said == {
		{"question": "agent", "subject": "t", "text": "Observe the metadata of reader; no login, no posting"},
		{"question": "meanwhile", "subject": "t", "text": "Observe the metadata of reader; no login, no posting"},
	} with input as record
}

test_idle_trial if {
	record := given.record("connector_trial_v0", {
		"trial_id": "t",
		"requires_user_gate": false,
		"trial_state": "candidate",
	})
	_said == set() with input as record
}

test_owner_gate if {
	record := given.record("content_ops_private_connector_owner_gate_v0", {
		"gate_id": "g",
		"status": "blocked_until_user_approval",
		"owner_label": "Archive owner",
		"connector_name": "chat",
		"approval_options": ["approve", "narrow"],
		"forbidden_until_approved": ["quoting"],
		"allowed_before_approval": ["asking"],
	})
	_said == {
		{"question": "blocked", "subject": "g", "text": "quoting"},
		{"question": "meanwhile", "subject": "g", "text": "asking"},
		{
			"question": "waiting",
			"who": "Archive owner",
			"subject": "g",
			"text": "For chat, choose one: approve, narrow",
		},
	} with input as record
}

test_bare_owner_gate if {
	record := given.record("content_ops_private_connector_owner_gate_v0", {
		"gate_id": "g",
		"status": "blocked_until_user_approval",
		"connector_id": "chat_id",
		"requested_decision": "approve_intake",
	})
	_said == {
		{
			"question": "waiting",
			"who": "the source's owner",
			"subject": "g",
			"text": "For chat_id, choose one: approve intake",
		},
	} with input as record
}

test_empty_owner_gate if {
	record := given.record("content_ops_private_connector_owner_gate_v0", {
		"gate_id": "g",
		"status": "blocked_until_user_approval",
	})
	_said == {
		{
			"question": "waiting",
			"who": "the source's owner",
			"subject": "g",
			"text": "For the connector, choose one: approve, reject",
		},
	} with input as record
}

test_denied_owner_gate if {
	record := given.record("content_ops_private_connector_owner_gate_v0", {
		"gate_id": "g",
		"status": "denied",
		"forbidden_until_approved": ["quoting"],
	})
	_said == {
		{"question": "blocked", "subject": "g", "text": "quoting"},
	} with input as record
}

test_open_owner_gate if {
	record := given.record("content_ops_private_connector_owner_gate_v0", {
		"gate_id": "g",
		"status": "approved",
		"forbidden_until_approved": ["quoting"],
	})
	_said == set() with input as record
}

test_gated_lane if {
	record := given.record("exploration_lane", {
		"lane_id": "l",
		"source_status": "unpublished",
		"read_status": "not_read",
		"route": "ask",
		"requires_user_gate": true,
		"user_gate": {"question": "Read it?", "blocks": ["reading"]},
	})
	_said == {
		{"question": "blocked", "subject": "l", "text": "reading"},
		{"question": "handles", "subject": "l", "text": "unpublished source; not read"},
		{"question": "never_publish", "subject": "l", "text": "The content of this source"},
		{"question": "waiting", "who": "the user", "subject": "l", "text": "Read it?"},
	} with input as record
}

test_open_lane if {
	record := given.record("exploration_lane", {
		"lane_id": "l",
		"source_status": "public",
		"route": "HEAD probe",
		"requires_user_gate": false,
	})
	_said == {
		{"question": "agent", "subject": "l", "text": "HEAD probe"},
		{"question": "handles", "subject": "l", "text": "public source"},
		{"question": "meanwhile", "subject": "l", "text": "HEAD probe"},
	} with input as record
}

test_open_call if {
	record := given.record("connector_call_intent_v0", {
		"call_id": "c",
		"stage": "observe",
		"target_ref": "an issue",
		"requires_user_approval": false,
		"success_metric": "one reply",
	})
	_said == {
		{"question": "agent", "subject": "c", "text": "observe: an issue"},
		{"question": "meanwhile", "subject": "c", "text": "observe: an issue"},
		{"question": "validation", "subject": "c", "text": "one reply"},
	} with input as record
}

test_gated_call if {
	record := given.record("connector_call_intent_v0", {
		"call_id": "c",
		"stage": "account_setup",
		"target_ref": "a forum",
		"requires_user_approval": true,
		"approval_gate_id": "g",
	})
	_said == {
		{"question": "blocked", "subject": "c", "text": "account setup: a forum; it needs the approval at g"},
	} with input as record
}

test_call_gate if {
	record := given.record("connector_approval_gate_v0", {
		"gate_id": "g",
		"status": "blocked_until_explicit_approval",
		"decision_owner": "operator",
		"channel": "forum",
		"exact_fields_required": ["target_ref"],
	})
	_said == {
		{
			"question": "waiting",
			"who": "operator",
			"subject": "g",
			"text": "Approve or deny the exact call for forum, naming target ref",
		},
	} with input as record
}

test_denied_call_gate if {
	record := given.record("connector_approval_gate_v0", {
		"gate_id": "g",
		"status": "denied",
		"decision_owner": "operator",
	})
	_said == set() with input as record
}

test_reference if {
	record := given.record("github_public_channel_ref_v0", {
		"url": "https://example.com/1",
		"ref_type": "pull_request",
	})
	_said == {
		{"question": "handles", "subject": "https://example.com/1", "text": "a public pull request"},
	} with input as record
}
