# METADATA
# title: No record grants itself authority
# description: >-
#   Authority to write outside, to launch, to submit or to claim a result comes from a gate
#   that a person opens. A projection that says it has such authority has bypassed that
#   gate.
# custom:
#   records: [smokegate_flag_v1]
#   hint: set the flag to false, and record the decision in a gate
package publish_gate.permission_flag

import future.keywords.not

import data.smokegate.flag

deny contains flag.must_be(false) if {
	not input.record.value == false
	input.record.name in {
		"external_write_allowed", "external_writes_allowed", "external_write_authorized", "external_writes_authorized",
		"launch_actions_enabled", "launch_actions_allowed", "production_actions_enabled", "production_actions_allowed",
		"submit_allowed", "leaderboard_claim_allowed", "browser_open_allowed_before_gate",
		"projection_is_writable", "plan_is_writable", "answer_is_authority",
	}
}
