# METADATA
# title: No conflict marker is added
# description: >-
#   A marker is what is left of a conflict that was not resolved. A line of equals signs
#   alone is not one, since it also underlines headings.
# custom:
#   records: [smokegate_line_v1]
#   hint: finish resolving the conflict and remove its markers
package review.conflict_marker

import future.keywords.not

deny contains "this line is a conflict marker" if regex.match(`^(<{7}|>{7}|\|{7})( |$)`, input.record.text)
