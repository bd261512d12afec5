# METADATA
# title: A showcase holds only approved, public or synthetic cases
# description: >-
#   A showcase is published by definition. A case drawn from private material, or one whose
#   approval is missing or refused, does not belong in it.
# custom:
#   records: [showcase_case_v0, loopx_showcase_case]
#   hint: take the case out until it is approved, or rebuild it from synthetic data
package publish_gate.showcase_case

import future.keywords.not

import data.smokegate.phrase

deny contains {"msg": "the case is neither public nor synthetic", "path": ["source_status"]} if {
	not input.record.source_status in {"public", "synthetic", "synthetic_public_safe"}
	is_string(input.record.source_status)
}

deny contains {"msg": "the case is not approved for showing", "path": ["status"]} if {
	status := phrase.plain(input.record.status)
	regex.match(`\b(private|internal|pending|unapproved|rejected|unpublished|not|needs)\b`, status)
}

deny contains {"msg": "the case is shown without consent", "path": [field]} if {
	some field, consent in _consents
	not consent in {true, "approved", "granted", "not_required"}
}

warn contains {"msg": "the case records no consent", "path": ["consent"]} if {
	input.type == "showcase_case_v0"
	input.record.source_status == "public"
	count(_consents) == 0
}

_consents[field] := _answer(input.record[field]) if some field in ["consent", "consent_status", "showcase_consent"]

_answer(consent) := status if {
	status := consent.status
} else := consent
