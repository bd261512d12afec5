# METADATA
# title: Feedback is written to durable state
# description: >-
#   Feedback that stays in a chat is gone by the next turn. A writeback must name the state
#   that it changes.
# custom:
#   records: [feedback_writeback_v0]
#   hint: write the feedback as a preference, a boundary correction, a todo or a decision
package contract.durable_feedback

import future.keywords.not

import data.smokegate.words

deny contains {"msg": "the feedback is kept nowhere that lasts", "path": [field]} if {
	some field, value in input.record
	regex.match(`effect|write|target|storage|destination`, field)
	words.mention(value, `^(none|chat( only| memory)*)$`)
}

deny contains {"msg": "the feedback is kept nowhere that lasts", "path": ["durable"]} if input.record.durable == false
