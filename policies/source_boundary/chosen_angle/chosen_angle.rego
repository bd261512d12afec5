# METADATA
# title: A draft follows an angle that was chosen
# description: >-
#   The decision on an angle is where sources and preferences are weighed. A draft on a
#   rejected angle skips it, as does one that goes ahead while its angle is on hold or
#   under review.
# custom:
#   records: [content_ops_surface_v0]
#   hint: choose the angle for drafting first, or withdraw the draft
package source_boundary.chosen_angle

import future.keywords.not

deny contains {"msg": "the draft follows a rejected angle", "path": ["draft_items", index, "angle_id"]} if {
	count(_unchosen) > 0
	some index, draft in input.record.draft_items
	[draft.angle_id, "reject"] in _unchosen
}

deny contains {"msg": "the draft goes ahead of a decision on its angle", "path": path} if {
	count(_unchosen) > 0
	some index, draft in input.record.draft_items
	some decision in ["hold", "needs_review"]
	[draft.angle_id, decision] in _unchosen
	draft.state != "blocked"
	path := ["draft_items", index, "angle_id"]
}

_unchosen contains [angle.angle_id, angle.decision] if {
	some angle in input.record.angle_candidates
	angle.decision in {"reject", "hold", "needs_review"}
}
