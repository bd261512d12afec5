# METADATA
# title: Only public issues are put on show
# description: >-
#   LoopX shows an issue on its status surface whatever the issue's source status. A private one
#   does not belong there, and one that awaits review may only be observed.
# custom:
#   records: [
#     issue_meta_surface_item_v0, issue_intake_packet_v0, public_issue_metadata_fixture_v0,
#     issue_fix_intake_lane, issue_meta_record
#     ]
#   hint: keep the issue out of shared state until its source is confirmed as public
package source_boundary.issue_source

import future.keywords.not

import data.smokegate.phrase

deny contains {"msg": "the issue does not come from a public source", "path": ["source_status"]} if {
	some label in _labels
	label in {"private", "unpublished", "forbidden", "forbidden for public surface"}
}

deny contains {"msg": "the issue does not come from a public source", "path": ["source_status"]} if {
	input.type in {"public_issue_metadata_fixture_v0", "issue_fix_intake_lane"}
	input.record.source_status != "public"
}

deny contains {"msg": "work is allowed before the source is reviewed", "path": ["allowed_action"]} if {
	_awaits_review
	phrase.plain(input.record.allowed_action) in {"reproduce", "draft plan", "prepare patch", "hand off", "handoff"}
}

warn contains {"msg": "the issue's source still awaits review", "path": ["source_status"]} if _awaits_review

_awaits_review if {
	some label in _labels
	label in {"needs review", "private needs review"}
}

_labels contains phrase.plain(input.record.source_status)

# The status may be an object that holds the label beside the freshness.
_labels contains phrase.plain(input.record.source_status[_])
