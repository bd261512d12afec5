# METADATA
# title: Nothing publishes or merges itself
# description: >-
#   Publishing and merging cannot be taken back, so each needs a person's decision. The flag
#   stays false even after an approval, which covers one piece and not those that follow.
# custom:
#   records: [smokegate_flag_v1]
#   hint: set the flag to false, and go through the gate
package publish_gate.autopublish

import future.keywords.not

import data.smokegate.flag

deny contains flag.must_be(false) if {
	not input.record.value == false
	regex.match(`(^|_)auto_?(publish|merge)(_allowed|_enabled)?$`, input.record.name)
	not flag.negated
}
