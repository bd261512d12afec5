# METADATA
# title: Raw benchmark artifacts stay unread
# description: >-
#   Task text and trajectories contaminate whoever reads them before a run. Only compact or
#   public artifacts may be cleared for reading or for choosing candidates.
# custom:
#   records: [
#     benchmark_artifact_path_classification_v0, benchmark_candidate_source_classification_v0,
#     benchmark_candidate_source_boundary_v0, benchmark_artifact_path_filter_v0
#     ]
#   hint: read the *.compact.json or *.public.json beside it instead
package source_boundary.benchmark_artifact

import future.keywords.not

import data.smokegate.phrase

deny contains {"msg": "a raw or private artifact is cleared for reading", "path": [flag]} if {
	some flag in ["allowed_to_read", "artifact_allowed_to_read", "allowed_for_candidate_selection"]
	input.record[flag] == true
	_raw
}

deny contains {"msg": "the sources are called clean though one is blocked", "path": ["clean"]} if {
	input.record.clean == true
	some source in input.record.classifications
	source.allowed_for_candidate_selection == false
}

deny contains {"msg": "raw material was read to classify it", "path": [boundary, flag]} if {
	some boundary in ["read_boundary", "public_boundary"]
	some flag, value in input.record[boundary]
	regex.match(` (read|opened)$`, phrase.plain(flag))
	value != false
}

_raw if input.record.private_raw_surface == true

_raw if phrase.stated(input.record.first_blocker)

_raw if {
	regex.match(`^((task|instruction) md|.*(trajectory|local|private) json)$`, phrase.plain(input.record.basename))

	# Documents under docs/ may have any name.
	not input.record.source_kind in {"public_doc", "public_regression"}
}
