# METADATA
# title: Narrowing what a scenario covers needs a person
# description: >-
#   Later changes to the files that it drops would no longer run the scenario.
# custom:
#   records: [smokegate_scenario_v1]
#   hint: ask for an approval of this head, and pass the reviews with --reviews
package review.covers_narrowed

import future.keywords.not

hold contains sprintf("this scenario no longer covers all of %s", [pattern]) if some pattern in input.record.narrowed
