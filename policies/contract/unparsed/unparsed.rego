# METADATA
# title: Structured files parse
# description: >-
#   A JSON or YAML file that does not parse is scanned as text only, so no rule on
#   keys or records has seen it. A duplicate key is an error, because two readers of
#   the file can each see a different value.
# custom:
#   records: [smokegate_unparsed_v1]
#   hint: correct the file at this place, or exclude it with a reason
package contract.unparsed

import future.keywords.not

deny contains input.record.reason if input.record.duplicate_key

warn contains input.record.reason if not input.record.duplicate_key
