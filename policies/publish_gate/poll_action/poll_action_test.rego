package publish_gate.poll_action_test

import future.keywords.not

import data.publish_gate.poll_action
import data.smokegate.given

test_actions[name] if {
	some name, [fields, places] in {
		"reads": [{"allowed_poll_actions": ["read_comment", "merge_status", "comment_count", "poll"]}, []],
		"writes": [{"poll_actions": ["read", "post_comment"]}, ["poll_actions/1"]],
		"forbidden": [{"forbidden_actions": ["merge"]}, []],
	}
	record := given.record("artifact_handle_v0", fields)
	given.places(poll_action.deny) == sort(places) with input as record
}
