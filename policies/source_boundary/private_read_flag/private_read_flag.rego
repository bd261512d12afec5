# METADATA
# title: Private sources stay unread
# description: >-
#   A projection is built from metadata. Reading a private body, logging in or sending
#   cookies crosses the source's boundary, and so does taking a source's text for the truth.
# custom:
#   records: [smokegate_flag_v1]
#   hint: work from metadata, or get the owner's decision through a gate first
package source_boundary.private_read_flag

import future.keywords.not

import data.smokegate.flag

deny contains flag.must_be(false) if {
	not input.record.value == false
	input.record.name in {
		"private_source_bodies_read", "private_source_body_read", "private_source_content_read", "reads_private_material",
		"login_used", "cookies_sent", "connector_bodies_are_source_of_truth",
	}
}

deny contains flag.must_be(true) if {
	not input.record.value == true
	input.record.name == "issue_body_is_not_source_of_truth"
}
