# METADATA
# title: An approval is backed by a decision
# description: >-
#   A publish gate has no field for who approved it, so the evidence is a publish_decision
#   feedback signal on its draft. The latest such signal must not be a refusal, and the
#   draft must be there to read.
# custom:
#   records: [content_ops_surface_v0]
#   hint: record the person's publish_decision feedback on the finished draft, or close the gate again
package publish_gate.approval_decision

import future.keywords.not

import data.smokegate.words

deny contains {"msg": sprintf("the gate is approved, but %s", [flaw]), "path": ["publish_gates", index, "status"]} if {
	some index, gate in input.record.publish_gates
	gate.status == "approved"
	flaw := _flaw(object.get(_decisions, gate.draft_id, set()), gate.draft_id in _unfinished)
}

_flaw(decisions, unfinished) := "no publish decision names its draft" if {
	count(decisions) == 0
} else := "the latest publish decision on its draft is no approval" if {
	[_, signal] := max(decisions)
	words.mention(signal, _refusal)
} else := "its draft is an outline, blocked or being rewritten" if {
	unfinished
}

_decisions[feedback.target_id] contains [index, object.get(feedback, "signal", "")] if {
	some index, feedback in input.record.feedback_signals
	feedback.effect == "publish_decision"
}

_unfinished contains draft.draft_id if {
	some draft in input.record.draft_items
	draft.state in {"outline", "blocked", "rewrite"}
}

_refusal := concat("|", [
	`den(y|ied|ial)|reject\w*|refus\w+|declin\w+|revok\w+|withdr\w+|veto\w*|(dis|un)approv\w+`,
	`pending|hold|defer\w*|revise|(needs?|request\w*) (revision|changes)|(revision|changes) (needed|requested)`,
	`(no|not|never|don.?t)( yet)? (approv|publish|post|ready|go)\w*|^no$`,
])
