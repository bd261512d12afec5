# METADATA
# title: An anchor is showcased only with consent
# description: >-
#   Solving an issue gives no right to name it in launch material. An anchor reaches showcase
#   with no gate waiting and its consent approved; an intake opens a surface only with consent,
#   and for a public source. An anonymized card needs only that consent was not refused.
# custom:
#   records: [issue_pr_solver_anchor_coordination_v0, issue_pr_solver_maintainer_intake_v0, anchor_v0]
#   hint: ask the repository's maintainer, and record the answer in showcase_consent.status
package publish_gate.anchor_showcase

import future.keywords.not

import data.smokegate.words

deny contains {"msg": "the anchor is showcased while a gate still waits", "path": ["allowed_actions", "next_gate"]} if {
	input.record.graduation.status == "showcase"
	input.record.allowed_actions.next_gate != "none"
}

deny contains {"msg": "the case is shown without consent", "path": ["showcase_consent", "status"]} if {
	_named
	_consent != "approved"
}

deny contains {"msg": "the case is shown though consent was refused", "path": ["showcase_consent", "status"]} if {
	_surface == "anonymized_card"
	_consent == "rejected"
}

deny contains {"msg": "a case from this source cannot be public", "path": ["showcase_consent", "allowed_surface"]} if {
	_named
	input.record.candidate.source_status != "public"
}

deny contains {"msg": "the case is shown, and no consent is on record", "path": ["showcase_consent"]} if {
	_named
	not _consent
	not _gate_passed
}

warn contains {"msg": "the showcase records no consent", "path": ["showcase_consent"]} if {
	_named
	not _consent
	_gate_passed
}

warn contains {"msg": "the card relies on anonymity, not consent", "path": ["showcase_consent", "status"]} if {
	_surface == "anonymized_card"
	_consent in {"not_requested", "requested"}
}

_surface := input.record.showcase_consent.allowed_surface

# The template has no field for consent. It shows only that no gate waits, for consent or anything else.
_gate_passed if {
	input.record.allowed_actions.next_gate == "none"
	count([gate | some gate in input.record.human_gates; words.mention(gate, "consent")]) == 0
}

# Any field that names consent counts, and a refusal in one outweighs the rest.
_consent := refusal if {
	refusal := min(_answers - {"approved"})
} else := "approved" if {
	"approved" in _answers
}

_answers contains _answer(value) if {
	some holder in [input.record, object.get(input.record, "graduation", {})]
	some field, value in holder
	words.mention(field, "consent( status)?$")
}

# smokegate:survives any answer but approved is a refusal here
_answer(consent) := {true: "approved", false: "rejected"}[consent]

_answer(consent) := consent if is_string(consent)

_answer(consent) := consent.status

_named if _surface in {"public_case", "launch_material"}

_named if input.record.graduation.status == "showcase"

_named if input.record.allowed_actions.current_level == "showcase"

_named if input.record.status == "showcase"
