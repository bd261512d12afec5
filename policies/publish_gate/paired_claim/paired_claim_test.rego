package publish_gate.paired_claim_test

import future.keywords.not

import data.publish_gate.paired_claim

_run := {
	"benchmark_id": "lamps",
	"study_id": "s1",
	"case_id": "c1",
	"claim_scope": "matched_study",
	"countability": {"score_countable": true},
	"treatment_fidelity": "qualified",
}

_comparison := {
	"benchmark_id": "lamps",
	"study_id": "s1",
	"case_id": "c1",
	"comparison_anchor_run_id": "r1",
	"candidate_run_id": "r2",
	"claim_scope": "matched_study",
	"matched_pair_countable": true,
	"reason_codes": [],
}

_sound := {
	"comparisons": [_comparison],
	"runs": [object.union(_run, {"run_id": "r1"}), object.union(_run, {"run_id": "r2"})],
}

_cases := {
	"sound": [{}, set()],
	"with a reason against": [
		{"comparisons": [object.union(_comparison, {"reason_codes": ["mismatch"]})]},
		{["comparisons", 0, "matched_pair_countable"]},
	],
	"not counted": [
		{
			"comparisons": [
				object.union(_comparison, {"reason_codes": ["mismatch"], "matched_pair_countable": false}),
			],
		},
		set(),
	],
	"unknown anchor": [
		{"comparisons": [object.union(_comparison, {"comparison_anchor_run_id": "r9"})]},
		{["comparisons", 0, "matched_pair_countable"]},
	],
	"run listed twice": [
		{"runs": [object.union(_run, {"run_id": "r2", "attempt": 2}), object.union(_run, {"run_id": "r2"})]},
		{["comparisons", 0, "matched_pair_countable"]},
	],
	"uncountable anchor": [
		{
			"runs": [
				object.union(_run, {"run_id": "r1", "countability": {"score_countable": false}}),
				object.union(_run, {"run_id": "r2"}),
			],
		},
		{["comparisons", 0, "matched_pair_countable"]},
	],
	"uncountable candidate": [
		{
			"runs": [
				object.union(_run, {"run_id": "r1"}),
				object.union(_run, {"run_id": "r2", "countability": {"score_countable": false}}),
			],
		},
		{["comparisons", 0, "matched_pair_countable"]},
	],
	"treatment failed": [
		{
			"runs": [
				object.union(_run, {"run_id": "r1"}),
				object.union(_run, {"run_id": "r2", "treatment_fidelity": "failed"}),
			],
		},
		{["comparisons", 0, "matched_pair_countable"]},
	],
	"another model_id": [
		{"runs": [object.union(_run, {"run_id": "r1", "model_id": "other"}), object.union(_run, {"run_id": "r2"})]},
		{["comparisons", 0, "matched_pair_countable"]},
	],
	"another comparison_protocol_id": [
		{
			"runs": [
				object.union(_run, {"run_id": "r1", "comparison_protocol_id": "other"}),
				object.union(_run, {"run_id": "r2"}),
			],
		},
		{["comparisons", 0, "matched_pair_countable"]},
	],
	"another primary_metric": [
		{
			"runs": [
				object.union(_run, {"run_id": "r1", "primary_metric": "other"}),
				object.union(_run, {"run_id": "r2"}),
			],
		},
		{["comparisons", 0, "matched_pair_countable"]},
	],
	"another case_id": [
		{"runs": [object.union(_run, {"run_id": "r1", "case_id": "other"}), object.union(_run, {"run_id": "r2"})]},
		{["comparisons", 0, "matched_pair_countable"]},
	],
	"diagnostic run": [
		{
			"runs": [
				object.union(_run, {"run_id": "r1"}),
				object.union(_run, {"run_id": "r2", "claim_scope": "diagnostic_only"}),
			],
		},
		{["comparisons", 0, "claim_scope"]},
	],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := paired_claim with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
