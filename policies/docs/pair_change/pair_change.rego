# METADATA
# title: Both halves of a bilingual pair change together
# description: >-
#   A page that changes without its translation leaves two documents that say different
#   things. A rename counts as a deletion and an addition.
# custom:
#   records: [smokegate_pair_change_v1]
#   hint: make the same change in the other language
package docs.pair_change

import future.keywords.not

deny contains sprintf("this page changed and %s did not", [input.record.twin]) if not input.record.twin_changed
