# METADATA
# description: Whether a person really gave the approvals in the content-ops surface being judged.
package smokegate.approvals

import future.keywords.not

import data.smokegate.groups
import data.smokegate.words

# METADATA
# description: The position of each approved publish gate that nothing backs, with what is wrong.
unbacked contains [index, flaw] if {
	some index, gate in input.record.publish_gates
	gate.status == "approved"
	flaw := _flaw(object.get(_decisions, [gate.draft_id], []), gate.draft_id in _unfinished)
}

_flaw(decisions, unfinished) := "no publish decision names its draft" if {
	count(decisions) == 0
} else := "the latest publish decision on its draft is no approval" if {
	[_, signal] := max(decisions)
	words.mention(signal, _refusal)
} else := "its draft is an outline, blocked or being rewritten" if {
	unfinished
}

_decisions := groups.by_key({[feedback.target_id, [index, object.get(feedback, "signal", "")]] |
	some index, feedback in input.record.feedback_signals
	feedback.effect == "publish_decision"
})

_unfinished contains draft.draft_id if {
	some draft in input.record.draft_items
	draft.state in {"outline", "blocked", "rewrite"}
}

_refusal := concat("|", [
	`den(y|ied|ial)|reject\w*|refus\w+|declin\w+|revok\w+|withdr\w+|veto\w*|(dis|un)approv\w+`,
	`pending|hold|defer\w*|revise|(needs?|request\w*) (revision|changes)|(revision|changes) (needed|requested)`,
	`(no|not|never|don.?t)( yet)? (approv|publish|post|ready|go)\w*|^no$`,
])
