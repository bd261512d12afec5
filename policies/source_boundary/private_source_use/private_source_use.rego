# METADATA
# title: Private material stays out of drafts
# description: >-
#   A draft is on its way to the public. A source that is private, unpublished or forbidden
#   may be listed in a surface, and an angle on it may be held or rejected, but it may not
#   be chosen or drafted from.
# custom:
#   records: [content_ops_surface_v0]
#   hint: have the owner review and relabel the source, or drop it from the angle and the draft
package source_boundary.private_source_use

import future.keywords.not

import data.smokegate.sources

deny contains {"msg": "an angle chosen for drafting rests on a source that may not be used", "path": path} if {
	count(sources.withheld) > 0
	some index, angle in input.record.angle_candidates
	angle.decision == "draft"
	some position, id in angle.source_item_ids
	id in sources.withheld
	path := ["angle_candidates", index, "source_item_ids", position]
}

deny contains {"msg": "a draft cites a source that is private, unpublished or forbidden", "path": path} if {
	count(sources.withheld) > 0
	some index, draft in input.record.draft_items
	some position, entry in draft.source_map
	entry.source_item_id in sources.withheld
	path := ["draft_items", index, "source_map", position, "source_item_id"]
}
