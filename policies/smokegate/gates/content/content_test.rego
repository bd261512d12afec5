package smokegate.gates.content_test

import future.keywords.not

import data.smokegate.gates.content
import data.smokegate.given

# Answers without a text are not shown.
_said contains answer if {
	some answer in content.answers
	not answer.text == ""
}

test_public_source if {
	record := given.record("source_item_v0", {
		"source_item_id": "s",
		"source_status": "synthetic_public_safe",
		"freshness": "fresh",
		"allowed_use": "do_not_quote",
	})
	_said == {
		{
			"question": "handles",
			"subject": "s",
			"text": "synthetic public safe source, freshness fresh; allowed use: do not quote",
		},
	} with input as record
}

test_private_source if {
	record := given.record("source_item_v0", {"source_item_id": "s", "source_status": "private_needs_review"})
	_said == {
		{"question": "handles", "subject": "s", "text": "private needs review"},
		{"question": "never_publish", "subject": "s", "text": "The content of this source"},
		{
			"question": "waiting",
			"who": "the source's owner",
			"subject": "s",
			"text": "Review this source, and approve or refuse its use in drafts",
		},
	} with input as record
}

test_unpublished_source if {
	record := given.record("source_item_v0", {"source_item_id": "s", "source_status": "unpublished"})
	_said == {
		{"question": "handles", "subject": "s", "text": "unpublished"},
		{"question": "never_publish", "subject": "s", "text": "The content of this source"},
		{
			"question": "waiting",
			"who": "the source's owner",
			"subject": "s",
			"text": "Review this source, and approve or refuse its use in drafts",
		},
	} with input as record
}

test_gated_source if {
	record := given.record("source_item_v0", {
		"source_item_id": "s",
		"source_status": "unpublished",
		"owner_gate": {},
	})
	_said == {
		{"question": "handles", "subject": "s", "text": "unpublished"},
		{"question": "never_publish", "subject": "s", "text": "The content of this source"},
	} with input as record
}

test_forbidden_source if {
	record := given.record("source_item_v0", {
		"source_item_id": "s",
		"source_status": "public",
		"allowed_use": "forbidden",
	})
	_said == {
		{"question": "handles", "subject": "s", "text": "public; allowed use: forbidden"},
		{"question": "never_publish", "subject": "s", "text": "The content of this source"},
	} with input as record
}

test_hold_angle if {
	record := given.record("angle_candidate_v0", {"angle_id": "a", "decision": "hold"})
	_said == {
		{
			"question": "waiting",
			"who": "the user",
			"subject": "a",
			"text": "Choose this angle for drafting, or reject it",
		},
	} with input as record
}

test_needs_review_angle if {
	record := given.record("angle_candidate_v0", {"angle_id": "a", "decision": "needs_review"})
	_said == {
		{
			"question": "waiting",
			"who": "the user",
			"subject": "a",
			"text": "Choose this angle for drafting, or reject it",
		},
	} with input as record
}

test_draft_angle if {
	record := given.record("angle_candidate_v0", {"angle_id": "a", "decision": "draft"})
	_said == set() with input as record
}

test_draft if {
	record := given.record("draft_item_v0", {
		"draft_id": "d",
		"state": "draft",
		"validation_surface": "claims checked",
	})
	_said == {
		{"question": "validation", "subject": "d", "text": "claims checked"},
	} with input as record
}

test_blocked_until_user_approval if {
	record := given.record("publish_gate_v0", {
		"gate_id": "g",
		"draft_id": "d",
		"status": "blocked_until_user_approval",
		"required_review": ["tone", "links"],
	})
	_said == {
		{"question": "blocked", "subject": "d", "text": "Posting it, until the user approves"},
		{
			"question": "waiting",
			"who": "the user",
			"subject": "g",
			"text": "Approve, deny or send back draft d before it is posted; review tone, links",
		},
	} with input as record
}

test_needs_revision if {
	record := given.record("publish_gate_v0", {
		"gate_id": "g",
		"draft_id": "d",
		"status": "needs_revision",
		"required_review": ["tone", "links"],
	})
	_said == {
		{"question": "blocked", "subject": "d", "text": "Posting it, until it is revised and approved"},
	} with input as record
}

test_denied if {
	record := given.record("publish_gate_v0", {
		"gate_id": "g",
		"draft_id": "d",
		"status": "denied",
		"required_review": ["tone", "links"],
	})
	_said == {
		{"question": "blocked", "subject": "d", "text": "Posting it, which the user refused"},
	} with input as record
}

test_approved if {
	record := given.record("publish_gate_v0", {
		"gate_id": "g",
		"draft_id": "d",
		"status": "approved",
		"required_review": ["tone", "links"],
	})
	_said == set() with input as record
}

test_candidate_naming_a_source if {
	record := given.record("content_ops_todo_candidate", {"source_item_id": "s", "source_status": "unpublished"})
	_said == set() with input as record
}

test_queued_draft if {
	record := given.record("content_ops_queue_item", {
		"item_id": "i",
		"state": "draft",
		"revision": 1,
		"item_kind": "post",
	})
	_said == {
		{"question": "agent", "subject": "i", "text": "Finish it and submit it for review"},
		{"question": "blocked", "subject": "i", "text": "Delivering it, until this revision is approved"},
		{
			"question": "drafts",
			"subject": "i",
			"state": "ready_to_draft",
			"text": "Finish it and submit it for review",
		},
	} with input as record
}

test_user_candidate if {
	record := given.record("content_ops_todo_candidate", {
		"role": "user",
		"title": "Decide",
		"publish_gate_ids": ["g"],
		"validation_surface": "recorded",
	})
	_said == {
		{"question": "validation", "subject": "g", "text": "recorded"},
		{"question": "waiting", "who": "the user", "subject": "g", "text": "Decide"},
	} with input as record
}

test_agent_candidate if {
	record := given.record("content_ops_todo_candidate", {
		"role": "agent",
		"title": "Draft",
		"angle_ids": ["a"],
		"stop_condition": "stop",
	})
	_said == {
		{"question": "agent", "subject": "a", "text": "Draft; stop"},
	} with input as record
}

test_candidate_by_source_item_ids if {
	record := given.record("content_ops_todo_candidate", {"role": "agent", "title": "Go", "source_item_ids": "x"})
	_said == {
		{"question": "agent", "subject": "x", "text": "Go"},
	} with input as record
}

test_candidate_by_trial_ids if {
	record := given.record("content_ops_todo_candidate", {"role": "agent", "title": "Go", "trial_ids": "x"})
	_said == {
		{"question": "agent", "subject": "x", "text": "Go"},
	} with input as record
}

test_candidate_by_action_kind if {
	record := given.record("content_ops_todo_candidate", {"role": "agent", "title": "Go", "action_kind": "x"})
	_said == {
		{"question": "agent", "subject": "x", "text": "Go"},
	} with input as record
}

test_candidate_by_other if {
	record := given.record("content_ops_todo_candidate", {"role": "agent", "title": "Go", "other": "x"})
	_said == {
		{"question": "agent", "subject": "todo", "text": "Go"},
	} with input as record
}

test_captured_item if {
	record := given.record("content_ops_item_v0", {"item_id": "i", "state": "captured"})
	_said == {
		{"question": "agent", "subject": "i", "text": "Write it and submit it for review"},
		{"question": "blocked", "subject": "i", "text": "Delivering it, until this revision is approved"},
		{
			"question": "drafts",
			"subject": "i",
			"state": "ready_to_draft",
			"text": "Write it and submit it for review",
		},
	} with input as record
}

test_draft_item if {
	record := given.record("content_ops_item_v0", {"item_id": "i", "state": "draft"})
	_said == {
		{"question": "agent", "subject": "i", "text": "Finish it and submit it for review"},
		{"question": "blocked", "subject": "i", "text": "Delivering it, until this revision is approved"},
		{
			"question": "drafts",
			"subject": "i",
			"state": "ready_to_draft",
			"text": "Finish it and submit it for review",
		},
	} with input as record
}

test_approved_item if {
	record := given.record("content_ops_item_v0", {"item_id": "i", "state": "approved"})
	_said == {
		{"question": "agent", "subject": "i", "text": "Deliver it within the approval"},
		{"question": "drafts", "subject": "i", "state": "approved", "text": "Deliver it within the approval"},
		{
			"question": "validation",
			"subject": "i",
			"text": "A readback of the public URL that matches the approved digest",
		},
	} with input as record
}

test_delivery_ready_item if {
	record := given.record("content_ops_item_v0", {"item_id": "i", "state": "delivery_ready"})
	_said == {
		{"question": "agent", "subject": "i", "text": "Deliver it as intended and record the receipt"},
		{
			"question": "drafts",
			"subject": "i",
			"state": "approved",
			"text": "Deliver it as intended and record the receipt",
		},
		{
			"question": "validation",
			"subject": "i",
			"text": "A readback of the public URL that matches the approved digest",
		},
	} with input as record
}

test_published_item if {
	record := given.record("content_ops_item_v0", {"item_id": "i", "state": "published"})
	_said == {
		{"question": "agent", "subject": "i", "text": "Read it back from its public URL"},
		{"question": "drafts", "subject": "i", "state": "published", "text": "Read it back from its public URL"},
		{
			"question": "validation",
			"subject": "i",
			"text": "A readback of the public URL that matches the approved digest",
		},
	} with input as record
}

test_readback_verified_item if {
	record := given.record("content_ops_item_v0", {"item_id": "i", "state": "readback_verified"})
	_said == {
		{"question": "drafts", "subject": "i", "state": "published", "text": "Nothing: it was read back"},
	} with input as record
}

test_skipped_item if {
	record := given.record("content_ops_item_v0", {"item_id": "i", "state": "skipped"})
	_said == {
		{"question": "drafts", "subject": "i", "state": "closed", "text": "Nothing: it was skipped"},
	} with input as record
}

test_superseded_item if {
	record := given.record("content_ops_item_v0", {"item_id": "i", "state": "superseded"})
	_said == {
		{"question": "drafts", "subject": "i", "state": "closed", "text": "Nothing: another item replaces it"},
	} with input as record
}

test_item_in_review if {
	record := given.record("content_ops_item_v0", {
		"item_id": "i",
		"state": "review_ready",
		"revision": 2,
		"item_kind": "profile_update",
		"channel": "blog",
		"content_ref": "draft:2",
	})
	_said == {
		{"question": "blocked", "subject": "i", "text": "Delivering it, until this revision is approved"},
		{
			"question": "drafts",
			"subject": "i",
			"state": "ready_for_publish_decision",
			"text": "The user approves it or sends it back",
		},
		{"question": "handles", "subject": "i", "text": "its text, by reference and digest: draft:2"},
		{
			"question": "waiting",
			"who": "the user",
			"subject": "i",
			"text": "Approve revision 2 of this profile update for blog, with its account and time window, or send it back",
		},
	} with input as record
}

test_candidates_beside_their_records_are_silent[pointer] if {
	record := given.record("content_ops_todo_candidate", {"role": "user", "title": "Decide"})
	some pointer in ["/projection/todo_candidates/0", "/user_todo_projection"]
	count(content.answers) == 0 with input as object.union(record, {"pointer": pointer})
}
