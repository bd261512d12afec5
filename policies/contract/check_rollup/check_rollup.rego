# METADATA
# title: The summary of checks agrees with their counts
# description: >-
#   The next step for a pull request is chosen from the summary, so one that hides a failing or
#   pending check lets it move on too early.
# custom:
#   records: [issue_fix_pr_check_rollup_v0]
#   hint: derive aggregate from the counts
package contract.check_rollup

import future.keywords.not

deny contains {"msg": sprintf("the counts make the checks %s", [_counted]), "path": ["aggregate"]} if {
	input.record.aggregate != _counted
}

default _counted := "NO_CHECKS"

_counted := "FAILING" if {
	input.record.failing_count > 0
} else := "PENDING" if {
	input.record.pending_count > 0
} else := "PASSING" if {
	input.record.passing_count > 0
} else := "UNKNOWN" if {
	input.record.unknown_count > 0
}
