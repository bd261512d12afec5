# METADATA
# title: A correction says what to do about it
# description: >-
#   A patch needs a way to verify and deliver it, an ambiguity needs its question, and missing
#   authority needs the scopes to ask for. The summary is a digest of the comment, not a copy.
# custom:
#   records: [issue_fix_maintainer_correction_input_v0]
#   hint: add the field that this kind of correction needs, and keep the summary short
package contract.maintainer_correction

import future.keywords.not

import data.smokegate.phrase

deny contains {"msg": sprintf("this kind of correction needs %s", [field]), "path": [field]} if {
	some field in _needs[input.record.correction_kind]
	not _given(input.record[field])
}

deny contains {"msg": "the summary is longer than 400 characters", "path": ["summary"]} if {
	is_string(input.record.summary)
	count(input.record.summary) > 400
}

_needs := {
	"actionable_patch": ["verification_plan", "pr_update_path"],
	"semantic_ambiguity": ["user_question"],
	"missing_authority": ["missing_authority_scopes"],
}

_given(value) if phrase.stated(value)

_given(value) if phrase.stated(value[0])
