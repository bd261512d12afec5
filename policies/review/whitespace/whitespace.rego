# METADATA
# title: No whitespace error is added
# description: >-
#   These are the errors of git diff --check, in any encoding and with either line ending.
#   The whitespace attribute in the .gitattributes of the base turns them off, as it does
#   for git.
# custom:
#   records: [smokegate_line_v1]
#   hint: remove the white space, or exempt the file with -whitespace in .gitattributes
package review.whitespace

import future.keywords.not

deny contains "this line ends in white space" if {
	regex.match(`[ \t]$`, input.record.text)
	not _allowed({"-trailing-space", "-blank-at-eol"})
}

deny contains "a space comes before a tab in this line's indent" if {
	regex.match(`^[ \t]* \t`, input.record.text)
	not _allowed({"-space-before-tab"})
}

deny contains "the file ends in a blank line" if {
	input.record.ends_file
	not _allowed({"-trailing-space", "-blank-at-eof"})
}

_allowed(switches) if {
	some switch in input.record.attribute
	switch in (switches | {"unset"})
}
