# METADATA
# description: The lists that a record's row names under ids.
package smokegate.lists

import future.keywords.not

import data.smokegate.table

# METADATA
# description: The set of IDs in each of them, or an empty set where the entries are the IDs.
ids[list] := {id | id := input.record[list][_][key]} if some list, key in table.row.ids
