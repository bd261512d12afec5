# METADATA
# title: A source's labels agree
# description: >-
#   Status, access mode and allowed use describe one boundary. Where they differ, a reader
#   that trusts the most generous one lets private material through.
# custom:
#   records: [source_item_v0, connector_trial_v0, content_ops_private_connector,
#     exploration_lane]
#   hint: keep the source private_needs_review and metadata_only until its owner has approved more
package source_boundary.source_label

import future.keywords.not

import data.smokegate.sources

deny contains {"msg": "a source that is not public is marked for summarising", "path": ["allowed_use"]} if {
	input.record.source_status in sources.withheld_statuses
	input.record.allowed_use == "summarize_and_transform"
}

deny contains {"msg": "a source that is not public is read as a public one", "path": ["access_mode"]} if {
	input.record.source_status in sources.withheld_statuses
	input.record.access_mode == "public_metadata_only"
}

deny contains {"msg": "a source behind a private connector is labelled safe to publish", "path": ["source_status"]} if {
	input.record.source_status in {"public", "synthetic_public_safe"}
	_behind_private_connector
}

_behind_private_connector if input.record.access_mode == "private_metadata_only"

_behind_private_connector if input.record.owner_gate.status in {
	"blocked_until_user_approval",
	"denied",
	"needs_revision",
}
