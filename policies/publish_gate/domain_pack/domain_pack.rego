# METADATA
# title: A domain pack is off until its owner turns it on
# description: >-
#   A pack that is off only suggests, and an advisory one only writes results. Launching,
#   stopping and syncing jobs need delivery autonomy, which needs a recorded launch authority.
# custom:
#   records: [domain_pack_contract_v0]
#   hint: turn the pack on in the registry, or remove the action
package publish_gate.domain_pack

import future.keywords.not

import data.smokegate.phrase

deny contains {"msg": "a pack that is off may only suggest", "path": ["autonomy"]} if {
	input.record.enabled == false
	input.record.autonomy in {"advisory", "delivery"}
}

deny contains {"msg": "delivery has no launch authority behind it", "path": ["autonomy"]} if {
	input.record.autonomy == "delivery"
	not _may_launch
}

deny contains {"msg": "the pack is on in a packet where it is off by default", "path": ["enabled"]} if {
	input.record.enabled == true
	startswith(phrase.plain(input.parent.mode), "default off")
}

deny contains {"msg": "the pack may not take this action", "path": ["allowed_actions", index]} if {
	some index, action in input.record.allowed_actions
	_barred(action)
}

deny contains {"msg": "the pack takes this authority for itself", "path": ["authority_boundary", field]} if {
	some field, holder in input.record.authority_boundary
	regex.match(`^(the |by |on )?(agent|pack|self|auto(matic)?|detect\w*)\b`, phrase.plain(holder))
}

_may_launch if {
	authority := phrase.plain(input.record.authority_boundary.launch_authority)
	not regex.match(`^($|disabled|none)|detect`, authority)
}

_disabled := {action | some action in input.record.disabled_actions}

_barred(action) if action in _disabled

_barred(action) if {
	input.record.autonomy != "delivery"
	regex.match(`^(auto )?(launch|start|stop|restart|sync|deploy|publish|submit|promote)\b`, phrase.plain(action))
}
