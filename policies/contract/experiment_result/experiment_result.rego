# METADATA
# title: An experiment's conclusion follows from its numbers
# description: >-
#   The delta, its direction and the decision are worked out again from the two values and the
#   guardrails. A failed guardrail blocks whatever the metric did.
# custom:
#   records: [ml_experiment_result_v0]
#   hint: build the result again from the measured values
package contract.experiment_result

import future.keywords.not

deny contains {"msg": "delta is not the candidate's value less the baseline's", "path": ["delta"]} if {
	is_number(input.record.delta)

	# A hundredth of the delta allows for rounding by hand.
	abs(input.record.delta - _delta) > _noise + (abs(_delta) / 100)
}

deny contains {"msg": sprintf("the values make the metric %s", [_direction]), "path": ["primary_metric_status"]} if {
	input.record.primary_metric_status != _direction
}

deny contains {"msg": sprintf("the result calls for %s", [_decision]), "path": ["decision_status"]} if {
	input.record.decision_status != _decision
}

# LoopX takes a smaller difference for none.
_noise := 1e-12

_delta := input.record.candidate_value - input.record.baseline_value if {
	is_number(input.record.candidate_value)
	is_number(input.record.baseline_value)
}

_gain := 0 - _delta if input.record.higher_is_better == false

_gain := _delta if not input.record.higher_is_better == false

_direction := "flat" if {
	abs(_gain) < _noise
} else := "improved" if {
	_gain == abs(_gain)
} else := "regressed" if {
	_gain
}

default _decision := "inconclusive"

_decision := "blocked_by_guardrail" if {
	input.record.guardrail_status == "failed"
} else := "needs_replan" if {
	input.record.primary_metric_status == "regressed"
} else := "candidate_not_winner_yet" if {
	input.record.primary_metric_status == "improved"
	input.record.guardrail_status == "clean"
}
