# METADATA
# title: Relative links lead somewhere
# description: >-
#   A link or an image whose path is not in the repository is broken on GitHub, where letter
#   case counts and ignored files do not exist.
# custom:
#   records: [smokegate_link_v1]
#   hint: correct the path, or restore what it points at
package docs.link

import future.keywords.not

deny contains sprintf("%s does not exist", [input.record.target]) if input.record.reaches == "nothing"

deny contains sprintf("%s leads out of the repository", [input.record.target]) if input.record.reaches == "outside"

deny contains sprintf("%s differs in letter case from %s", [input.record.target, input.record.existing]) if {
	input.record.reaches == "other_case"
}
