# METADATA
# title: A candidate is promoted on a clean gain, by its owner
# description: >-
#   A ledger row may call a candidate eligible only if its metric improved with clean
#   guardrails, and the promotion itself stays behind the owner's gate.
# custom:
#   records: [volc_mlp_result_ledger_v0]
#   hint: build the ledger row again, and take the promotion to the owner
package publish_gate.experiment_promotion

import future.keywords.not

deny contains {"msg": "the candidate is eligible without a clean gain", "path": ["decision", "promotion_eligible"]} if {
	input.record.decision.promotion_eligible == true
	not _clean_gain
}

deny contains {"msg": "the promotion has no gate", "path": ["decision", "requires_owner_or_registry_gate"]} if {
	input.record.decision.promotion_eligible == true
	not input.record.decision.requires_owner_or_registry_gate == true
}

_clean_gain if {
	input.record.comparison.primary_metric_delta.primary_metric_status == "improved"
	input.record.comparison.guardrail_status == "clean"
}
