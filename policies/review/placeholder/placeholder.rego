# METADATA
# title: The template's example row is gone
# description: >-
#   An example row that is left in reads as a check that somebody considered.
# custom:
#   records: [smokegate_body_row_v1]
#   hint: delete the row, or replace it with a real check
package review.placeholder

import future.keywords.not

deny contains "this is the template's example row" if {
	some cell in input.record.cells
	some placeholder in input.record.placeholders
	startswith(lower(trim_space(cell)), lower(placeholder))
}
