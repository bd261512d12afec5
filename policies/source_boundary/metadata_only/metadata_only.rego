# METADATA
# title: Connectors read no more than their access allows
# description: >-
#   A public handle is observed without reading its content. A private source is not
#   contacted at all while its owner's gate waits.
# custom:
#   records: [content_ops_public_handle_observation_v0,
#     content_ops_connector_runtime_policy_v0, content_ops_private_connector_gate_packet_v0,
#     exploration_lane]
#   hint: probe a public source with HEAD alone, and leave a private one unread until its owner decides
package source_boundary.metadata_only

import future.keywords.not

deny contains {"msg": "a metadata-only observation read content", "path": ["content_bytes_read"]} if {
	is_number(input.record.content_bytes_read)
	input.record.content_bytes_read != 0
}

deny contains {"msg": sprintf("this access mode needs the safe default %s", [needed]), "path": ["safe_default"]} if {
	needed := _safe_defaults[input.record.access_mode]
	input.record.safe_default in _safe_defaults
	input.record.safe_default != needed
}

deny contains {"msg": "a private connector may be probed before its gate", "path": ["allowed_probe_methods"]} if {
	input.record.access_mode == "private_metadata_only"
	input.shape.allowed_probe_methods == "strings"
}

deny contains {"msg": "a private source was read before its gate opened", "path": ["external_reads_performed"]} if {
	input.record.external_reads_performed == true
	input.record.owner_gate.status != "approved"
}

deny contains {"msg": "a private lane was read before its gate opened", "path": ["read_status"]} if {
	input.record.access_mode == "private_metadata_only"
	input.record.read_status in {"metadata_ready", "compact_result_ready"}
}

_safe_defaults := {
	"public_metadata_only": "head_only_metadata_probe",
	"private_metadata_only": "gate_projection_only",
	"synthetic_fixture_only": "fixture_only",
}
