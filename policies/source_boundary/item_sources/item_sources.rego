# METADATA
# title: A content item names its sources
# description: >-
#   Without its sources nobody can tell whether an item is safe to publish. That is a
#   warning while it is being written, and an error from approval on.
# custom:
#   records: [content_ops_item_v0]
#   hint: list the IDs of the item's sources under source_refs
package source_boundary.item_sources

import future.keywords.not

deny contains {"msg": "the item is approved or published with no sources", "path": ["source_refs"]} if {
	input.shape.source_refs == "empty"
	input.record.state in {"approved", "delivery_ready", "published", "readback_verified"}
}

warn contains {"msg": "the item names no sources", "path": ["source_refs"]} if {
	input.shape.source_refs == "empty"
	input.record.state in {"draft", "review_ready"}
}
