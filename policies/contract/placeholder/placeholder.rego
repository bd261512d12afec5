# METADATA
# title: A placeholder fills no field
# description: >-
#   "TBD" is no owner, validation or decision, and a gate called only "owner gate" tells nobody
#   what to decide. Records that people write from a template must say something in each field.
# custom:
#   records: [
#     content_ops_approval, issue_pr_solver_anchor_coordination_v0, solver_anchor_subject,
#     solver_anchor_graduation, solver_intake_candidate, solver_intake_owner_routing,
#     validation_step, todo_lifecycle_v0, handoff_packet_v0, issue_intake_packet_v0,
#     patch_handoff_packet_v0
#     ]
#   hint: write the real value
package contract.placeholder

import future.keywords.not

import data.smokegate.phrase
import data.smokegate.table

deny contains {"msg": sprintf("%s is a placeholder", [field]), "path": [field]} if {
	some field, _ in table.row.required
	regex.match(`^(<.*>|\$?\{.*\}|tb[acd]|todo|fixme|x{3,}|placeholder)$`, phrase.plain(input.record[field]))
}

deny contains {"msg": "the validation names no check", "path": [field]} if {
	some field in ["validation", "validation_surface", "validation_done"]
	regex.match(`^(none|n a|not run)$`, phrase.plain(input.record[field]))
}

deny contains {"msg": "the gate names no decision", "path": ["human_gates", index]} if {
	some index, gate in input.record.human_gates
	regex.match(`^((owner|human|user) )?(gate|approval)$`, phrase.plain(gate))
}
