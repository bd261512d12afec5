# METADATA
# title: Context is grounded only when its sources show it
# description: >-
#   An aspect is grounded by a current source that is authoritative or verified, and the context
#   is grounded when change scope, reproduction and validation all are. The status is worked out
#   again from the sources.
# custom:
#   records: [issue_fix_repository_context_v0]
#   hint: add current repository sources and build the context again, rather than editing its status
package source_boundary.grounded_context

import future.keywords.not

deny contains {"msg": sprintf("the sources make the context %s", [_status]), "path": ["context_status"]} if {
	input.record.context_status != _status
}

deny contains {"msg": sprintf("the sources make this aspect %s", [status]), "path": ["coverage", aspect, "status"]} if {
	some aspect in (_required | _listed)
	status := _coverage(aspect)
	not input.record.coverage[aspect].status == status
}

deny contains {"msg": "no such source supports this aspect", "path": ["coverage", aspect, "source_refs", index]} if {
	some aspect, row in input.record.coverage
	some index, id in row.source_refs
	not [id, aspect] in _supports
}

deny contains {"msg": "the list differs from what the sources leave open", "path": ["unresolved_required_aspects"]} if {
	{aspect | some aspect in input.record.unresolved_required_aspects} != _unresolved
}

_required := {"change_scope", "reproduction", "validation"}

_listed contains aspect if some aspect, _ in input.record.coverage

_supports contains [source.source_id, aspect] if {
	some source in input.record.sources
	some aspect in source.supports
}

_supported contains aspect if some [_, aspect] in _supports

_grounded contains aspect if {
	some source in input.record.sources
	source.freshness == "current"
	source.trust in {"authoritative", "verified"}
	some aspect in source.supports
}

_unresolved := _required - _grounded

_coverage(aspect) := "grounded" if {
	aspect in _grounded
} else := "advisory" if {
	aspect in _supported
} else := "missing"

default _status := "partial"

_status := "not_provided" if {
	input.record.provided == false
	count(_supports) == 0
} else := "grounded" if {
	count(_unresolved) == 0
} else := "ungrounded" if {
	_unresolved == _required
}
