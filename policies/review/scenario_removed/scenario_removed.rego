# METADATA
# title: Removing a scenario needs a person
# description: >-
#   Deleting a scenario is the easiest way to make it stop failing. A scenario that is only
#   renamed is not removed.
# custom:
#   records: [smokegate_scenario_v1]
#   hint: ask for an approval of this head, and pass the reviews with --reviews
package review.scenario_removed

import future.keywords.not

hold contains "this scenario is removed" if not input.record.kept
