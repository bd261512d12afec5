# METADATA
# title: Both halves of a bilingual pair cite the same sources
# description: >-
#   An external link that only one language has means that the halves rest on different
#   evidence.
# custom:
#   records: [smokegate_citation_v1]
#   hint: cite the same addresses in both languages
package docs.pair_links

import future.keywords.not

deny contains sprintf("%s does not cite %s", [input.record.twin, input.record.address]) if {
	not input.record.cited_by_twin
}
