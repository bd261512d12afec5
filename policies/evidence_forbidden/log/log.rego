# METADATA
# title: No logs
# description: >-
#   A log or a program's output holds whatever the program came across. The local audience
#   allows it.
# custom:
#   records: [smokegate_material_v1]
#   hint: keep the exit status and a one-line result in place of the output
package evidence_forbidden.log

import data.smokegate.material

deny contains "a log or a program's output" if {
	material.holds("log")
	input.audience != "local"
}
