package smokegate.gates.steps_test

import future.keywords.not

import data.smokegate.gates.steps
import data.smokegate.given

# Answers without a text are not shown.
_said contains concat(" | ", [answer.question, object.get(answer, "who", "-"), answer.subject, answer.text]) if {
	some answer in steps.answers
	answer.text != ""
}

_cases := {
	"public signal": [
		"signal_v0", {"signal_id": "s", "source_status": "public", "freshness": "fresh"},
		{"handles | - | s | public source, freshness fresh"},
	],
	"unreviewed source": [
		"source_status_v0", {"id": "s", "source_status": "needs-review"},
		{
			"handles | - | s | needs review source",
			"never_publish | - | s | The content of this source",
			"waiting | the source's owner | s | Review it, and approve or refuse its use",
		},
	],
	"issue to plan": [
		"issue_meta_record", {"issue_handle": "#7", "allowed_action": "draft_plan", "validation_surface": "CI"},
		{"agent | - | #7 | draft plan", "validation | - | #7 | CI"},
	],
	"issue to ask about": [
		"issue_meta_record", {"issue_handle": "#7", "allowed_action": "ask_owner", "owner_route": "docs_team"},
		{"waiting | docs team | #7 | Decide what is done about this issue"},
	],
	"intake": [
		"issue_intake_packet_v0", {"id": "i", "permission_boundary": "metadata", "first_validation_surface": "CI"},
		{"blocked | - | i | Anything beyond: metadata", "validation | - | i | CI"},
	],
	"repro": [
		"repro_validation_map_v0",
		{"id": "r", "test_target": ["dim"], "blocked_reason": "no lamp", "next_evidence_needed": "a video"},
		{"blocked | - | r | no lamp", "validation | - | r | dim", "validation | - | r | Next evidence needed: a video"},
	],
	"step": ["validation_step", {"step": "fix", "validation": "CI", "test_target": 7}, {"validation | - | fix | CI"}],
	"patch": [
		"patch_handoff_packet_v0",
		{"id": "p", "validation_done": "CI", "handoff_owner": "a", "handoff_owner_condition": "b", "residual_risks": "c"},
		{
			"validation | - | p | Done: CI",
			"peer_review | - | p | The patch is handed over for review; to a; condition: b; risks: c",
		},
	],
}

test_answers[name] if {
	some name, [type, fields, said] in _cases
	_said == said with input as given.record(type, fields)
}

test_anchors[state] if {
	some state, fields in {"selected_anchor": {}, "archived": {"status": "archived"}}
	record := given.record("anchor_v0", object.union(fields, {"anchor_id": "a"}))
	{"question": "anchors", "subject": "a", "state": state} in steps.answers with input as record
}

test_only_an_anchor_is_shown_as_one if {
	record := given.record("signal_v0", {"status": "open"})
	not "anchors" in {answer.question | some answer in steps.answers} with input as record
}
