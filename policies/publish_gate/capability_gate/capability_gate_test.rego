package publish_gate.capability_gate_test

import future.keywords.not

import data.publish_gate.capability_gate
import data.smokegate.given

test_actions[name] if {
	some name, [fields, places] in {
		"runnable": [{"action": "run", "missing": [], "decision_owner": "agent"}, []],
		"missing": [{"action": "run", "missing": ["network"]}, ["action"]],
		"blocking": [{"action": "run", "blocks_delivery": true}, ["action"]],
		"asks the owner": [{"action": "ask_owner", "missing": ["credentials"], "decision_owner": "user"}, []],
		"asks itself": [{"action": "ask_owner", "decision_owner": "agent"}, ["decision_owner"]],
	}
	record := given.record("capability_gate_v0", fields)
	given.places(capability_gate.deny) == sort(places) with input as record
}
