# METADATA
# title: Detection suggests and never enables
# description: >-
#   That a goal looks like an experiment is no permission to run one. Only the registry or the
#   owner turns a pack on.
# custom:
#   records: [domain_pack_detection_v0]
#   hint: leave the pack off, and put the suggestion to the owner
package publish_gate.pack_detection

import future.keywords.not

import data.smokegate.phrase

deny contains {"msg": "detection grants the pack authority", "path": [field]} if {
	some field, value in input.record
	_grants(field, value)
}

_grants("requires_owner_or_registry_decision", value) if value != true

_grants("autonomy", value) if value != "suggest_only"

_grants("allowed_next_action", value) if {
	regex.match(`^(auto|enable|activate|launch|start|run|deliver|write)`, phrase.plain(value))
}

_grants(field, true) if regex.match(`^((auto|pack)_?)?(enabled?|activated?)$|^grants_|_granted$`, field)
