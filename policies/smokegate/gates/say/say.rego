# METADATA
# description: Builds the answers of the gate readers. Its functions take values of any type.
package smokegate.gates.say

import future.keywords.not

# METADATA
# description: One answer to a question, which is the name of a list in the report.
answer(question, subject, parts) := {"question": question, "subject": text(subject), "text": sentence(parts)}

# METADATA
# description: An answer that says which decision a person must make.
decision(who, subject, parts) := object.union(answer("waiting", subject, parts), {"who": text(who)})

# METADATA
# description: The parts as one text.
sentence(parts) := concat("", [text(part) | some part in parts])

# METADATA
# description: A scalar as text, or the strings of a list; nothing for null or an object.
text(value) := value if {
	is_string(value)
} else := concat(", ", [entry | some entry in value; is_string(entry)]) if {
	type_name(value) in {"array", "set"}
} else := "" if {
	type_name(value) in {"null", "object"}
} else := json.marshal(value)

# METADATA
# description: A label, or a list of labels, in plain words.
plain(value) := replace(text(value), "_", " ")

# METADATA
# description: The text of the first of these fields that has any, or else the fallback.
first(record, fields, fallback) := array.concat(texts, [fallback])[0] if {
	texts := [found | some field in fields; found := text(record[field]); found != ""]
}

# METADATA
# description: A lead-in and the text of a field; nothing if the field has none.
clause(lead, record, field) := concat("", [lead, found]) if {
	found := text(record[field])
	found != ""
} else := ""
