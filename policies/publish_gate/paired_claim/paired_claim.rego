# METADATA
# title: A comparison counts only between matched runs
# description: >-
#   "Better than the baseline" holds only if both runs are on the board and countable, used the
#   same model, protocol and metric, and the treatment was really applied. The comparison claims
#   no wider a scope than its run.
# custom:
#   records: [benchmark_experiment_board_v0]
#   hint: set matched_pair_countable to false, or rerun the arm that does not match
package publish_gate.paired_claim

import future.keywords.not

import data.smokegate.groups

deny contains {"msg": "the runs are not a matched pair", "path": ["comparisons", index, "matched_pair_countable"]} if {
	some index, comparison in input.record.comparisons
	comparison.matched_pair_countable == true
	not _matched(comparison)
}

deny contains {"msg": "the scope differs from that of the run", "path": ["comparisons", index, "claim_scope"]} if {
	some index, comparison in input.record.comparisons
	_run(comparison, "candidate_run_id").claim_scope != comparison.claim_scope
}

_runs := groups.by_key({[_key(run, "run_id"), run] | some run in input.record.runs})

_key(row, id) := [row.benchmark_id, row.study_id, row.case_id, row[id]]

# Undefined if the board has no such run, or two.
_run(comparison, id) := run if {
	found := _runs[_key(comparison, id)]
	count(found) == 1
	some run in found
}

_matched(comparison) if {
	comparison.reason_codes == []
	anchor := _run(comparison, "comparison_anchor_run_id")
	anchor.countability.score_countable == true
	candidate := _run(comparison, "candidate_run_id")
	candidate.countability.score_countable == true
	candidate.treatment_fidelity == "qualified"
	terms := {"model_id", "comparison_protocol_id", "primary_metric"}
	object.filter(anchor, terms) == object.filter(candidate, terms)
}
