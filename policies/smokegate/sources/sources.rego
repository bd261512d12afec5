# METADATA
# description: What the labels of a content-ops source allow.
package smokegate.sources

import future.keywords.not

# METADATA
# description: The values of source_status that keep a source out of drafts.
withheld_statuses := {"private_needs_review", "unpublished", "forbidden_for_public_surface"}

# METADATA
# description: The IDs of the sources that no draft may use, in the surface being judged.
# scope: document
withheld contains source.source_item_id if {
	some source in input.record.source_items
	source.source_status in withheld_statuses
}

withheld contains source.source_item_id if {
	some source in input.record.source_items
	source.allowed_use == "forbidden"
}
