# METADATA
# title: Private reads and external writes by connectors are gated
# description: >-
#   A connector may observe public metadata on its own. Reading a private source, setting
#   up an account and writing to a platform each wait for a person.
# custom:
#   records: [connector_trial_v0, exploration_lane, connector_call_intent_v0]
#   hint: require the user's approval, and name the gate that records it
package publish_gate.connector_gate

import future.keywords.not

deny contains {"msg": "a private source needs no user gate here", "path": ["requires_user_gate"]} if {
	input.record.requires_user_gate == false
	_private
}

deny contains {"msg": "the lane needs a user gate but asks no question", "path": ["user_gate"]} if {
	input.type == "exploration_lane"
	input.record.requires_user_gate == true
	_left_out("user_gate")
}

deny contains {"msg": "the call acts on the outside world without approval", "path": ["requires_user_approval"]} if {
	input.record.requires_user_approval == false
	_acts
}

deny contains {"msg": "the call needs approval but names no gate", "path": ["approval_gate_id"]} if {
	input.record.requires_user_approval == true
	_left_out("approval_gate_id")
}

deny contains {"msg": "setting up an account is no public metadata read", "path": ["access_mode"]} if {
	input.record.stage == "account_setup"
	input.record.access_mode == "public_metadata_only"
}

_private if input.record.access_mode == "private_metadata_only"

_private if input.record.source_status == "private_needs_review"

_private if input.record.trial_state == "needs_owner_gate"

_private if input.record.read_status == "blocked_until_owner_gate"

_acts if input.record.external_write_requested == true

_acts if input.record.stage in {"account_setup", "external_write_request"}

_acts if input.record.access_mode in {"private_metadata_gate", "external_write_gated"}

_left_out(field) if object.get(input.shape, field, "null") == "null"
