# METADATA
# title: What was tested is what would be merged
# description: >-
#   Evidence about another commit says nothing of this one. A rebase keeps the evidence if
#   its patch ID is the same.
# custom:
#   records: [smokegate_tested_revision_v1]
#   hint: run the checks on the head and name it, as smokegate premerge --format markdown does
package review.tested_revision

import future.keywords.not

deny contains "the tested revision names no commit" if input.record.named == ""

deny contains {
	"msg": sprintf("the tested revision %s is not in this repository", [input.record.named]),
	"hint": "if the head is a rebase of it, fetch it by its full ID; otherwise test the head and name that",
} if {
	input.record.named != ""
	input.record.commit == ""
}

deny contains sprintf("the tested revision %s is neither the head nor a rebase of it", [input.record.named]) if {
	not input.record.commit in {"", input.record.head}
	not _same_patch
}

warn contains "what was tested had uncommitted changes" if {
	regex.match(`(?i)\b(plus|with) uncommitted\b`, input.record.statement)
}

_same_patch if {
	input.record.patch_id != ""
	input.record.patch_id == input.record.head_patch_id
}
