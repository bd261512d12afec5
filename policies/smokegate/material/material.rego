# METADATA
# description: Reads a smokegate_material_v1 fact, which is a value that looks like raw material.
package smokegate.material

import future.keywords.not

# METADATA
# description: The value is this material, and not a redacted excerpt or diff in a report of smokegate's.
holds(kind) if {
	input.record.material == kind
	not _in_report
}

_in_report if {
	input.record.record == "smokegate_report_v1"
	regex.match(`(^|_)(diff|excerpt)$`, input.record.name)
}
