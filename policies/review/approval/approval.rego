# METADATA
# title: The exact head is approved
# description: >-
#   An approval counts for the commit that it was given on. It does not count from the
#   author or a stranger, after a later request for changes, or without the form that the
#   project asks of a review. A valid one clears every hold, and is still no permission to
#   merge.
# custom:
#   records: [smokegate_reviews_v1]
#   hint: ask for a review of this head, then fetch the reviews again
package review.approval

import future.keywords.not

hold contains concat("; ", array.concat(["the head has no valid approval"], sort(_reasons))) if not _approved

_approved if {
	some i, _ in _approvals
	not _faults[i]
}

_reasons contains sprintf("that of %s %s", [review.author, concat(", ", faults)]) if {
	some i, faults in _faults
	review := _approvals[i]
}

_approvals[i] := review if {
	some i, review in input.record.reviews
	review.state == "APPROVED"
}

_requests contains i if {
	some i, review in input.record.reviews
	review.state == "CHANGES_REQUESTED"
}

# GitHub lets authors only comment on their own pull requests, so their verdict is in the text.
_requests contains i if {
	some i, review in input.record.reviews
	review.state == "COMMENTED"
	some verdict in review.form.verdicts
	startswith(upper(verdict), "REQUEST_CHANGES")
}

_faults[i] contains "is for another commit" if {
	some i, review in _approvals
	not review.commit == input.record.head
}

_faults[i] contains "does not cover uncommitted work" if {
	input.record.dirty
	some i, _ in _approvals
}

_faults[i] contains "is the author's own" if {
	some i, review in _approvals
	lower(review.author) == lower(input.record.author)
}

_faults[i] contains "is not from an approver" if {
	some i, review in _approvals
	not _may_approve(review)
}

_faults[i] contains "came before a request for changes" if {
	some i in numbers.range(0, max(_requests))
}

_faults[i] contains sprintf("lacks %s", [concat(" and ", lacks)]) if {
	some i, lacks in _lacks
}

_lacks[i] contains sprintf("one section %s", [section.title]) if {
	some i, review in _approvals
	some section in review.form.sections
	section.times != 1
}

_lacks[i] contains sprintf("%d letters under %s", [section.wanted, section.title]) if {
	some i, review in _approvals
	some section in review.form.sections
	section.times == 1
	section.letters < section.wanted
}

_lacks[i] contains sprintf("one %s line", [label]) if {
	some i, review in _approvals
	some label, times in review.form.labels
	times != 1
}

_lacks[i] contains "one verdict of APPROVE" if {
	some i, review in _approvals
	verdicts := review.form.verdicts
	not _approves(verdicts)
}

_lacks[i] contains "the head's ID" if {
	some i, review in _approvals
	review.form.names_head == false
}

_approves([verdict]) if regex.match(`(?i)^APPROVE\b`, verdict)

_may_approve(review) if {
	some login in input.record.approvers
	lower(login) == lower(review.author)
}

# Anyone can approve a public pull request.
_may_approve(review) if {
	input.record.approvers == []
	review.author != ""
	not review.association in {"NONE", "FIRST_TIMER", "FIRST_TIME_CONTRIBUTOR", "MANNEQUIN"}
}
