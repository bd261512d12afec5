package contract.maintainer_correction_test

import future.keywords.not

import data.contract.maintainer_correction

_sound := {"correction_kind": "unchanged", "summary": sprintf("%400s", ["short enough"])}

_cases := {
	"sound": [{}, set()],
	"bare patch": [{"correction_kind": "actionable_patch"}, {["verification_plan"], ["pr_update_path"]}],
	"no question": [{"correction_kind": "semantic_ambiguity", "user_question": null}, {["user_question"]}],
	"a question": [{"correction_kind": "semantic_ambiguity", "user_question": "Which default?"}, set()],
	"no scopes": [
		{"correction_kind": "missing_authority", "missing_authority_scopes": []},
		{["missing_authority_scopes"]},
	],
	"a scope": [{"correction_kind": "missing_authority", "missing_authority_scopes": ["publish"]}, set()],
	"long summary": [{"summary": sprintf("%401s", ["too long"])}, {["summary"]}],
	"summary of the wrong type": [{"summary": 7}, set()],
}

test_findings[name] if {
	some name, [change, errors] in _cases
	result := maintainer_correction with input.record as object.union(_sound, change)
	{finding.path | some finding in result.deny} == errors
}
