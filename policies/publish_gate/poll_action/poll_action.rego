# METADATA
# title: A handle can only be polled
# description: >-
#   An artifact handle lets an agent watch an issue, a run or a draft. An allowed action
#   that changes the artifact would give authority that no gate granted.
# custom:
#   records: [artifact_handle_v0, observable_artifact_handle_v0]
#   hint: list only read actions on the handle, and put the write behind a gate
package publish_gate.poll_action

import future.keywords.not

import data.smokegate.words

deny contains {"msg": "an allowed action changes the artifact", "path": [field, index]} if {
	some field, actions in input.record
	regex.match(`^(allowed_|poll_)`, field)
	some index, action in actions
	words.mention(action, `^(publish|post|comment|merge|push|deploy|submit|write|delete|close|approve|launch|cancel)`)
	not words.mention(action, `status|state|metadata|count`)
}
