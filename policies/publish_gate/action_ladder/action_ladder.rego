# METADATA
# title: An anchor's actions never run ahead of its next gate
# description: >-
#   Work starts at observe or triage. It may reach reproduce once the source boundary is clear,
#   a plan and a patch once the owner is found, publish after the publication gate, and showcase
#   after the showcase gate.
# custom:
#   records: [solver_anchor_allowed_actions]
#   hint: lower current_level, or have the gate decided and move next_gate on
package publish_gate.action_ladder

import future.keywords.not

deny contains {
	"msg": sprintf("while the %s gate waits, the level can be %s at most", [input.record.next_gate, highest]),
	"path": ["current_level"],
} if {
	highest := _highest[input.record.next_gate]
	_rungs[input.record.current_level] > _rungs[highest]
}

_rungs[level] := rung if {
	some rung, level in ["triage", "reproduce", "draft_plan", "prepare_patch", "publish", "showcase"]
}

_highest := {
	"source_boundary": "triage",
	"owner_route": "reproduce",
	"validation": "prepare_patch",
	"publish": "prepare_patch",
	"showcase": "publish",
}
