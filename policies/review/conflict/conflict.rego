# METADATA
# title: The change merges into its base
# description: >-
#   What would be merged after a conflict is resolved is not what was tested and approved.
# custom:
#   records: [smokegate_merge_v1]
#   hint: rebase onto the base, or merge it, and resolve the conflict
package review.conflict

import future.keywords.not

deny contains "this conflicts with the base" if input.record.conflicts
