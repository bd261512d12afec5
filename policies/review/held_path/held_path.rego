# METADATA
# title: Some paths need a person
# description: >-
#   Under review.holds a project names the paths that no check can vouch for, such as
#   benchmark scoring.
# custom:
#   records: [smokegate_path_v1]
#   hint: ask for an approval of this head, and pass the reviews with --reviews
package review.held_path

import future.keywords.not

hold contains sprintf("a change here needs a person: %s", [input.record.reason]) if input.record.role == "held"
