package smokegate.groups_test

import future.keywords.not

import data.smokegate.groups

test_by_key if {
	groups.by_key({["b", 2], ["a", 3], ["b", 1], [null, 4], ["c", 5]}) == {null: [4], "a": [3], "b": [1, 2], "c": [5]}
}

test_no_pairs if groups.by_key(set()) == {}
