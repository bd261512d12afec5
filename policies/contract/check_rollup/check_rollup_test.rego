package contract.check_rollup_test

import future.keywords.not

import data.contract.check_rollup

_sound := {
	"aggregate": "NO_CHECKS",
	"failing_count": 0,
	"pending_count": 0,
	"passing_count": 0,
	"unknown_count": 0,
}

_cases := {
	"sound": [{}, set()],
	"failing": [{"aggregate": "FAILING", "failing_count": 1, "pending_count": 1}, set()],
	"pending": [{"aggregate": "PENDING", "pending_count": 1, "passing_count": 1}, set()],
	"passing": [{"aggregate": "PASSING", "passing_count": 1, "unknown_count": 1}, set()],
	"unknown": [{"aggregate": "UNKNOWN", "unknown_count": 1}, set()],
	"passing with no checks": [{"aggregate": "PASSING"}, {["aggregate"]}],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := check_rollup with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
