# METADATA
# title: The body's fields and cells hold the template's values
# description: >-
#   Check kinds, results, run states, input classes and dispositions mean something only if
#   everyone uses the same words. Remarks, punctuation and letter case around a value do not
#   matter.
# custom:
#   records: [smokegate_body_value_v1]
#   hint: correct the value, or the work that it reports
package review.value

import future.keywords.not

deny contains {"msg": sprintf("%s has no value", [input.record.label]), "hint": _choices} if input.record.given == []

deny contains _unknown if not input.record.open

deny contains {"msg": sprintf("%s takes one value", [input.record.label]), "hint": _choices} if {
	not input.record.several
	count(_given) > 1
}

deny contains sprintf("%s cannot be %s and something else", [input.record.label, value]) if {
	count(_given) > 1
	some value in input.record.alone
	value in _given
}

deny contains sprintf("%s is %s, which blocks approval", [input.record.label, value]) if {
	some value in input.record.blocking
	value in _given
}

warn contains _unknown if input.record.open

warn contains sprintf("%s is %s", [input.record.label, value]) if {
	some value in input.record.notable
	value in _given
}

warn contains sprintf("%s is %s, but a row says %s", [input.record.label, value, other]) if {
	some value in _given
	some other in input.record.excludes[value]
	other in input.record.reported
}

_given contains value if some value in input.record.given

_choices := sprintf("choose from %s", [concat(", ", input.record.values)])

_unknown := {"msg": sprintf("%s has a value that the template lacks", [input.record.label]), "hint": _choices} if {
	some value in _given
	not value in input.record.values
}
