# METADATA
# title: No write happens while its gate is waiting
# description: >-
#   Requesting a reviewer, notifying one and filing an issue are the only steps that write to
#   the outside. Each may report a write only beside the authority that allowed it.
# custom:
#   records: [
#     issue_fix_discovered_issue_promotion_v0, issue_fix_reviewer_request_v0,
#     issue_fix_reviewer_notification_sink_result_v0,
#     issue_fix_reviewer_notification_sinks_result_v0
#     ]
#   hint: obtain the authority first, then run the step with --execute
package publish_gate.write_before_gate

import future.keywords.not

deny contains {"msg": "a write was made without authority", "path": [flag]} if {
	not _authorized
	some flag in [
		"external_write_performed", "external_writes_performed",
		"review_request_performed", "comment_fallback_performed",
	]
	input.record[flag] == true
}

_authorized if input.record.external_write_authority_asserted == true

_authorized if {
	input.record.authority_gate.satisfied == true
	input.record.dry_run == false
}
