# METADATA
# title: No long texts
# description: >-
#   A value of 4,000 characters or more is no summary. It is most likely raw material under
#   a harmless name. The local audience allows it.
# custom:
#   records: [smokegate_material_v1]
#   hint: shorten it to a summary, and refer to the full text
package evidence_forbidden.oversized_text

import data.smokegate.material

deny contains sprintf("a text of %d characters or more", [input.record.characters]) if {
	material.holds("long_text")
	input.record.characters >= 4000
	input.audience != "local"
}
