# METADATA
# title: References lead somewhere
# description: >-
#   A draft takes its source status from its sources and its approval from its gate.
#   An ID that names nothing escapes both.
# custom:
#   records: ["@table.references"]
#   hint: correct the ID, or add the record that it names
package contract.reference

import future.keywords.not

import data.smokegate.lists
import data.smokegate.table

deny contains {"msg": sprintf("%s names no entry of %s", [link.field, concat(" or ", link.to)]), "path": path} if {
	some link in table.row.references

	# Nearly every reference is to the first list, which spares joining them all.
	elsewhere := _cited(input.record[link.from], link) - object.get(lists.ids, link.to[0], set())
	count(elsewhere) > 0
	dangling := elsewhere - union({ids | some list in link.to; ids := lists.ids[list]})

	# A broken list has its own finding, which would otherwise repeat for every reference.
	every list in link.to {
		not _broken(list)
	}
	some path, id in _places(link)
	id in dangling
	is_string(id)
	trim_space(id) != ""
}

_broken(list) if {
	table.row.required[list]
	not table.well_typed(list)
}

# Most records have no dangling reference, so the IDs are first gathered without their places.
_cited(entries, link) := {id | id := entries[_][link.within][_][link.field]} if {
	link.within
} else := {id | id := entries[_][link.field][_]} if {
	link.each
} else := {id | id := entries[_][link.field]}

_places(link) := {[link.from, index, link.field]: id |
	some index, entry in input.record[link.from]
	id := entry[link.field]
} if {
	not link.each
	not link.within
}

_places(link) := {[link.from, index, link.field, position]: id |
	some index, entry in input.record[link.from]
	some position, id in entry[link.field]
} if {
	link.each
}

_places(link) := {[link.from, index, link.within, position, link.field]: id |
	some index, entry in input.record[link.from]
	some position, part in entry[link.within]
	id := part[link.field]
} if {
	link.within
}
