# METADATA
# title: Sources are fresh
# description: >-
#   What a stale source says may have changed. A person may still choose to use it, so this
#   is a warning.
# custom:
#   records: [source_item_v0, connector_trial_v0, connector_observation_v0, source_status_v0,
#     signal_v0]
#   hint: observe the source again, or accept its age with a waiver
package source_boundary.stale_source

import future.keywords.not

warn contains {"msg": "the source is stale", "path": ["freshness"]} if input.record.freshness == "stale"
