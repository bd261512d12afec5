# METADATA
# title: No diffs
# description: >-
#   A diff carries source text that nobody has cleared for this reader. The local audience
#   allows it.
# custom:
#   records: [smokegate_material_v1]
#   hint: list the changed files, and link to the commit or pull request
package evidence_forbidden.diff

import data.smokegate.material

deny contains "a diff" if {
	material.holds("diff")
	input.audience != "local"
}
