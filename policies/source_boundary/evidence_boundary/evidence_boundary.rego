# METADATA
# title: Forbidden evidence is never allowed
# description: >-
#   A solver reads the allowed list as permission. Nothing on it may also be forbidden, and
#   private, raw or unpublished material and credentials are forbidden whether listed or not.
# custom:
#   records: [solver_anchor_evidence_boundary, solver_intake_evidence_boundary]
#   hint: remove the entry from the allowed list
package source_boundary.evidence_boundary

import future.keywords.not

import data.smokegate.phrase

deny contains {"msg": "this kind of evidence is forbidden", "path": [allowed, index]} if {
	some allowed, forbidden in {"allowed": "forbidden", "allowed_evidence": "forbidden_evidence"}
	listed := {phrase.plain(entry) | some entry in input.record[forbidden]}
	some index, entry in input.record[allowed]
	_forbidden(phrase.plain(entry), listed)
}

_forbidden(kind, listed) if kind in listed

_forbidden(kind, _) if {
	regex.match(`^(private|raw|unredacted|unpublished|sensitive|credentials?|secrets?|local paths?)\b`, kind)
}
