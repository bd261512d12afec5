package contract.experiment_result_test

import future.keywords.not

import data.contract.experiment_result

_sound := {
	"baseline_value": 0.5,
	"candidate_value": 0.75,
	"delta": 0.25,
	"primary_metric_status": "improved",
	"guardrail_status": "clean",
	"decision_status": "candidate_not_winner_yet",
}

_cases := {
	"sound": [{}, set()],
	"wrong delta": [{"delta": 0.24}, {["delta"]}],
	"rounded delta": [{"delta": 0.2525}, set()],
	"lower is better": [{"higher_is_better": false}, {["primary_metric_status"]}],
	"regressed": [
		{"higher_is_better": false, "primary_metric_status": "regressed", "decision_status": "needs_replan"},
		set(),
	],
	"regression hidden": [{"candidate_value": 0.25, "delta": -0.25}, {["primary_metric_status"]}],
	"flat": [
		{"candidate_value": 0.5, "delta": 0, "primary_metric_status": "flat", "decision_status": "inconclusive"},
		set(),
	],
	"noise": [
		{
			"candidate_value": 0.5,
			"delta": 1e-12,
			"primary_metric_status": "flat",
			"decision_status": "inconclusive",
		},
		set(),
	],
	"least gain": [{"baseline_value": 0, "candidate_value": 1e-12, "delta": 0}, set()],
	"least loss": [
		{
			"baseline_value": 1e-12,
			"candidate_value": 0,
			"delta": 0,
			"primary_metric_status": "flat",
			"decision_status": "inconclusive",
		},
		{["primary_metric_status"]},
	],
	"flat called improved": [{"candidate_value": 0.5, "delta": 0}, {["primary_metric_status"]}],
	"gain called flat": [
		{"primary_metric_status": "flat", "decision_status": "inconclusive"},
		{["primary_metric_status"]},
	],
	"guardrail ignored": [{"guardrail_status": "failed"}, {["decision_status"]}],
	"guardrail heeded": [{"guardrail_status": "failed", "decision_status": "blocked_by_guardrail"}, set()],
	"guardrail unknown": [{"guardrail_status": "unknown", "decision_status": "inconclusive"}, set()],
	"candidate as text": [{"candidate_value": "0.75"}, set()],
	"baseline as text": [{"baseline_value": "0.5"}, set()],
	"delta as text": [{"delta": "0.25"}, set()],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := experiment_result with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
