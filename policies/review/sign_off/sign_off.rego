# METADATA
# title: Every commit is signed off
# description: >-
#   The Developer Certificate of Origin is given commit by commit. The one exception is a
#   signed merge of two parents that GitHub made; it is a warning, because the signature
#   cannot be verified offline.
# custom:
#   records: [smokegate_commit_v1]
#   hint: add it with git commit --amend --signoff, or git rebase --signoff for several commits
package review.sign_off

import future.keywords.not

deny contains "this commit has no valid Signed-off-by line" if {
	not _signed_off
	not _merged_by_github
}

warn contains {
	"msg": "this merge has no sign-off, which only a merge by GitHub may lack",
	"hint": "confirm that GitHub shows the commit as verified",
} if {
	not _signed_off
	_merged_by_github
}

_signed_off if regex.match(`(?m)^Signed-off-by: [^<\s][^<\n]* <[^<>\s]+@[^<>\s]+>[ \t\r]*$`, input.record.message)

_merged_by_github if {
	input.record.parents == 2
	input.record.committer == "GitHub <noreply@github.com>"
	input.record.signed
}
