# METADATA
# title: A publish boundary opens only on a recorded decision
# description: >-
#   The boundary stops a release, a post, a submission or a production action until a gate
#   allows it. One that is open must say whose decision opened it.
# custom:
#   records: [publish_boundary_v0]
#   hint: record the decision, for example as approval_ref, or keep the boundary closed
package publish_gate.publish_boundary

import future.keywords.not

deny contains {"msg": "the boundary is open, and no decision is on record", "path": [field]} if {
	some field, value in input.record
	_opens(field, value)
	not _decided
}

_opens(field, true) if regex.match(`^(approved|published|((publish|release|deploy)_)?(allowed|authorized))$`, field)

_opens(field, false) if regex.match(`^(requires_\w*(gate|approval)|gate_required)$`, field)

_opens(field, value) if {
	field in {"status", "state", "gate_status"}
	value in {"approved", "allowed", "published"}
}

_decided if {
	some field, shape in input.shape
	regex.match(`^(approved_by|decided_by|approver|(approval|decision)(_ref|_id)?)$`, field)
	shape in {"string", "object"}
}
