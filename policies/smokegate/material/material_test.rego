package smokegate.material_test

import data.smokegate.material

test_only_the_excerpts_and_diffs_of_a_report_are_exempt[name] if {
	some name, [record, field, held] in {
		"excerpt": ["smokegate_report_v1", "stderr_excerpt", set()],
		"diff": ["smokegate_report_v1", "diff", set()],
		"message": ["smokegate_report_v1", "message", {"log"}],
		"another record": ["note_v0", "stderr_excerpt", {"log"}],
	}
	fact := {"material": "log", "record": record, "name": field}
	held == {kind | some kind in {"log", "diff"}; material.holds(kind)} with input.record as fact
}
