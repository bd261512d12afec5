package contract.durable_feedback_test

import future.keywords.not

import data.contract.durable_feedback
import data.smokegate.given

test_writebacks[name] if {
	some name, [fields, places] in {
		"a hint": [{"effect": "preference_hint", "source": "chat", "durable": true}, []],
		"chat": [{"effect": "chat-only memory"}, ["effect"]],
		"nowhere": [{"destination": "none"}, ["destination"]],
		"not durable": [{"durable": false}, ["durable"]],
	}
	record := given.record("feedback_writeback_v0", fields)
	given.places(durable_feedback.deny) == sort(places) with input as record
}
