# METADATA
# title: A bilingual page has its twin
# description: >-
#   Readers of one language miss a page that was never translated.
# custom:
#   records: [smokegate_twin_v1]
#   hint: add the translation, or list the page under docs.pairs[].unpaired
package docs.pair_twin

import future.keywords.not

warn contains sprintf("this page has no twin at %s", [input.record.twin]) if {
	input.record.required
	not input.record.exists
}
