package publish_gate.operator_gate_test

import future.keywords.not

import data.publish_gate.operator_gate
import data.smokegate.given

_waiting := {
	"state": "operator_gate",
	"effective_action": "operator_gate_notify",
	"decision": "skip",
	"should_run": false,
}

test_decisions[name] if {
	some name, [fields, places] in {
		"waiting": [{}, []],
		"side work": [{"should_run": true}, []],
		"delivery": [{"normal_delivery_allowed": true}, ["state"]],
		"run": [{"decision": "run"}, ["state"]],
		"normal run": [{"should_run": true, "effective_action": "normal_run"}, ["state"]],
		"not running": [{"effective_action": "normal_run"}, []],
		"due monitor": [{"decision": "run", "effective_action": "monitor_due"}, []],
		"eligible": [{"decision": "run", "state": "eligible"}, []],
	}
	record := given.record("loopx_quota_decision", object.union(_waiting, fields))
	given.places(operator_gate.deny) == sort(places) with input as record
}
