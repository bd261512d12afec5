package contract.placeholder_test

import future.keywords.not

import data.contract.placeholder
import data.smokegate.given

test_values[name] if {
	some name, [fields, places] in {
		"filled": [{"owner": "todo_team", "validation": "none of the links breaks"}, []],
		"to be decided": [{"owner": "TBD"}, ["owner"]],
		"bracketed": [{"owner": "<the owner>"}, ["owner"]],
		"not required": [{"note": "TBD"}, []],
		"no check": [
			{"validation": "None", "validation_surface": "n/a", "validation_done": "not_run"},
			["validation", "validation_done", "validation_surface"],
		],
		"gates": [{"human_gates": ["source boundary unclear", "Owner gate"]}, ["human_gates/1"]],
	}
	record := given.record("todo_lifecycle_v0", fields)
	given.places(placeholder.deny) == places with input as record
}
