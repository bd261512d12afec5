# METADATA
# description: For tests of rules that name record types.
package smokegate.given

import future.keywords.not

# METADATA
# description: The input that smokegate makes of a record of this type.
record(type, fields) := {
	"type": type,
	"record": fields,
	"pointer": "",
	"shape": {field: _shape(value) | some field, value in fields},
}

# METADATA
# description: The places of some findings, each as its path joined by slashes.
places(findings) := sort([concat("/", [sprintf("%v", [step]) | some step in finding.path]) | some finding in findings])

_shape(value) := "blank" if {
	is_string(value)
	trim_space(value) == ""
} else := type_name(value) if {
	not is_array(value)
} else := "empty" if {
	value == []
} else := "objects" if {
	every entry in value { is_object(entry) }
} else := "strings" if {
	every entry in value {
		is_string(entry)
		trim_space(entry) != ""
	}
} else := "array"
