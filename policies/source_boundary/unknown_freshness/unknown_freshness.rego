# METADATA
# title: Freshness is known before drafting
# description: >-
#   A source that nobody has dated can wait in a surface, but a draft built on it may
#   repeat something long out of date.
# custom:
#   records: [content_ops_surface_v0]
#   hint: observe the source and record its freshness
package source_boundary.unknown_freshness

import future.keywords.not

warn contains {"msg": "the draft cites a source of unknown freshness", "path": path} if {
	undated := {source.source_item_id | some source in input.record.source_items; source.freshness == "unknown"}
	count(undated) > 0
	some index, draft in input.record.draft_items
	some position, entry in draft.source_map
	entry.source_item_id in undated
	path := ["draft_items", index, "source_map", position, "source_item_id"]
}
