# METADATA
# title: A packet passed its own validation
# description: >-
#   A projection of an invalid surface still carries a truth contract that looks safe. Only
#   validation.ok says otherwise, so a packet that does not report its failure is an error.
# custom:
#   records: ["@table.self_checked"]
#   hint: correct the records named under validation.errors, and build the packet again
package contract.failed_validation

import future.keywords.not

deny contains {"msg": "the record was built from input that failed validation", "path": ["validation", "ok"]} if {
	input.record.validation.ok == false
	not input.record.ok == false
}

deny contains {"msg": "the validation passed, yet lists errors", "path": ["validation", "errors"]} if {
	input.record.validation.ok == true
	input.record.validation.errors[0]
}
