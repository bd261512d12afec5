# METADATA
# title: No outside effect in a plan
# description: >-
#   Plans, previews and projections change nothing outside. One that reports a write, a
#   comment, a pull request or a merge has acted without its gate. Only the receipts of
#   reviewer requests, notifications and issue promotions report real writes, and never a
#   merge.
# custom:
#   records: [smokegate_flag_v1]
#   hint: undo the effect if it was not approved, and send it through its gate
package publish_gate.effect_flag

import future.keywords.not

import data.smokegate.flag

deny contains flag.must_be(false) if {
	not input.record.value in {false, "zero"}
	input.record.name in {"merge_performed", "destructive_git_used"}
}

deny contains flag.must_be(false) if {
	not input.record.value in {false, "zero"}
	input.record.name in {
		"external_write_performed", "external_writes_performed", "external_pr_created", "external_comment_performed",
		"external_issue_comment_performed", "review_request_performed", "account_signup_performed",
	}
	not _receipt
}

_receipt if {
	input.record.value == true
	strings.any_prefix_match([input.record.record, input.record.document], [
		"issue_fix_reviewer_request_",
		"issue_fix_reviewer_notification_",
		"issue_fix_discovered_issue_promotion_",
	])
}
