package publish_gate.score_claim_test

import future.keywords.not

import data.publish_gate.score_claim

_sound := {
	"arm_role": "baseline",
	"status": "completed",
	"claim_scope": "matched_study",
	"primary_metric": "pass_rate",
	"metrics": {"pass_rate": {"value": 0.5}},
	"countability": {"integrity_qualified": true, "official_result_present": true, "score_countable": true},
	"integrity_qualified": true,
	"score_claim_eligible": true,
	"score_claim_countable": false,
	"benchmark_cheating_detected": false,
	"blockers": [],
	"runtime_attestation_checks": {"isolated": true},
	"claim_boundary": {"audit_only": true},
}

_cases := {
	"sound": [{}, set()],
	"not isolated": [
		{"runtime_attestation_checks": {"isolated": false}},
		{["integrity_qualified"], ["score_claim_eligible"]},
	],
	"limit off": [{"claim_boundary": {"audit_only": false}}, {["claim_boundary", "audit_only"]}],
	"exploration as a study": [{"arm_role": "explore"}, {["claim_scope"]}],
	"exploration as a diagnostic": [{"arm_role": "explore", "claim_scope": "diagnostic_only"}, set()],
	"running": [{"status": "running"}, {["countability", "score_countable"]}],
	"running and uncounted": [{"status": "running", "countability": {"score_countable": false}}, set()],
	"unaudited": [{"countability": {"integrity_qualified": false}}, {["countability", "score_countable"]}],
	"unofficial": [{"countability": {"official_result_present": false}}, {["countability", "score_countable"]}],
	"another metric": [{"primary_metric": "speed"}, {["countability", "score_countable"]}],
	"unqualified": [
		{"integrity_qualified": false, "integrity_countable": true},
		{["integrity_countable"], ["score_claim_eligible"]},
	],
	"cheating": [{"benchmark_cheating_detected": true}, {["integrity_qualified"], ["score_claim_eligible"]}],
	"blocked": [{"blockers": ["isolation"]}, {["integrity_qualified"], ["score_claim_eligible"]}],
	"countable by audit": [
		{"score_claim_countable": true, "matched_pair_countable": true},
		{["score_claim_countable"], ["matched_pair_countable"]},
	],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := score_claim with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
