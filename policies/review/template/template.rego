# METADATA
# title: The body has the parts of the template
# description: >-
#   Reviewers look for the same sections, fields and tables in every pull request. The
#   template says which are required and which only expected; a field under another label is
#   a warning.
# custom:
#   records: [smokegate_body_part_v1]
#   hint: copy the part from the project's pull-request template and fill it in
package review.template

import future.keywords.not

deny contains _lack if input.record.need == "required"

warn contains _lack if input.record.need == "expected"

warn contains sprintf("the field %q has another label here", [input.record.name]) if input.record.state == "renamed"

_lack := sprintf("the %s %q is %s", [input.record.part, input.record.name, input.record.state]) if {
	input.record.state in {"absent", "empty"}
}
