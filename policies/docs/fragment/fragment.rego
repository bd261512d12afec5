# METADATA
# title: Fragments name a heading or an anchor
# description: >-
#   A link to a heading that was reworded opens the top of the page, and nothing tells the
#   reader. Anchors are worked out as GitHub does, in any script.
# custom:
#   records: [smokegate_link_v1]
#   hint: use the heading in lower case, without punctuation and with hyphens for spaces
package docs.fragment

import future.keywords.not

deny contains sprintf("%s names no heading or anchor", [input.record.target]) if input.record.reaches == "page"
