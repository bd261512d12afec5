# METADATA
# title: Sources are fresh
# description: >-
#   What a stale source says may have changed. A person may still choose to use it, so this
#   is a warning.
# custom:
#   records: [source_item_v0, connector_trial_v0, connector_observation_v0, source_status_v0,
#     signal_v0, issue_meta_surface_item_v0, issue_intake_packet_v0, solver_intake_candidate,
#     issue_fix_repository_context_input_source, issue_fix_repository_context_source_v0,
#     authority_source_registration_v0, authority_source_v0, issue_meta_record]
#   hint: observe the source again, or accept its age with a waiver
package source_boundary.stale_source

import future.keywords.not

warn contains {"msg": "the source is stale", "path": ["freshness"]} if input.record.freshness == "stale"
