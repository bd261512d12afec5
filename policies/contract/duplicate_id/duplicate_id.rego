# METADATA
# title: IDs are unique
# description: >-
#   Records refer to each other by ID. With two of the same, a draft could cite the
#   public one while a reader finds the private one.
# custom:
#   records: ["@table.ids"]
#   hint: give each entry an ID of its own, or remove the copy
package contract.duplicate_id

import future.keywords.not

import data.smokegate.lists
import data.smokegate.table

deny contains {"msg": sprintf("an earlier entry of %s has the same ID", [list]), "path": path} if {
	some list, ids in lists.ids
	entries := input.record[list]
	is_array(entries)
	count(ids) < count(entries)
	key := table.row.ids[list]

	# Sorting brings equal IDs together, earliest first.
	sorted := sort([[id, index] | some index, entry in entries; id := _id(entry, key); is_string(id)])
	some position, [id, index] in array.slice(sorted, 1, count(sorted))
	sorted[position][0] == id
	path := [step | some step in [list, index, key]; step != ""]
}

_id(entry, "") := entry

_id(entry, key) := entry[key] if key != ""
