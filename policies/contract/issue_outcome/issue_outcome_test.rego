package contract.issue_outcome_test

import future.keywords.not

import data.contract.issue_outcome

_sound := {
	"stage": "merge_ready",
	"pull_request": {"state": "OPEN", "review_decision": "APPROVED", "checks": {"aggregate": "PASSING"}},
}

_cases := {
	"sound": [{}, set()],
	"unapproved": [{"pull_request": {"review_decision": "REVIEW_REQUIRED"}}, {["stage"]}],
	"failing": [{"pull_request": {"checks": {"aggregate": "FAILING"}}}, {["stage"]}],
	"merged": [{"stage": "merged", "pull_request": {"state": "MERGED"}}, set()],
	"merged with no pull request": [{"stage": "merged", "pull_request": null}, {["stage"]}],
	"closed": [{"stage": "closed_without_merge", "pull_request": {"state": "CLOSED"}}, set()],
	"closed while open": [{"stage": "closed_without_merge"}, {["stage"]}],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := issue_outcome with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
