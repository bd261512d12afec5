# METADATA
# title: No stack traces
# description: >-
#   A stack trace shows code, paths and often values from the machine where it happened. The
#   local audience allows it.
# custom:
#   records: [smokegate_material_v1]
#   hint: keep the error's type and a one-line summary in place of the trace
package evidence_forbidden.stack_trace

import data.smokegate.material

deny contains "a stack trace" if {
	material.holds("stack_trace")
	input.audience != "local"
}
