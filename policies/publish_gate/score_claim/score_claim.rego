# METADATA
# title: A score counts only within its scope
# description: >-
#   A run counts when it completed, passed the integrity audit and has an official result. An
#   exploratory run is only a diagnostic. The audit alone can make a score eligible, never
#   countable.
# custom:
#   records: [benchmark_experiment_board_row_v0, benchmark_integrity_qualification_v0]
#   hint: withdraw the claim, or finish the step that it lacks
package publish_gate.score_claim

import future.keywords.not

deny contains {"msg": "an exploratory run is only a diagnostic", "path": ["claim_scope"]} if {
	input.record.arm_role == "explore"
	input.record.claim_scope != "diagnostic_only"
}

deny contains {"msg": "the run has no qualified result", "path": ["countability", "score_countable"]} if {
	input.record.countability.score_countable == true
	not _official
}

deny contains {"msg": "the claim stands though the audit failed", "path": [claim]} if {
	some claim in ["integrity_qualified", "integrity_countable", "score_claim_eligible"]
	input.record[claim] == true
	_audit_failed
}

deny contains {"msg": "an integrity audit alone makes nothing countable", "path": [claim]} if {
	some claim in ["score_claim_countable", "matched_pair_countable"]
	input.record[claim] == true
}

deny contains {"msg": "a limit on the claim is switched off", "path": ["claim_boundary", limit]} if {
	some limit, value in input.record.claim_boundary
	value == false
}

_official if {
	input.record.status == "completed"
	input.record.countability.integrity_qualified == true
	input.record.countability.official_result_present == true
	input.record.metrics[input.record.primary_metric]
}

_audit_failed if input.record.integrity_qualified == false

_audit_failed if input.record.benchmark_cheating_detected == true

_audit_failed if input.record.blockers[0]

_audit_failed if false in input.record.runtime_attestation_checks
