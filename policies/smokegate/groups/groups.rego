# METADATA
# description: |
#   Builds indexes over long lists. A rule of the form `index[key] contains value` does
#   the same, but OPA compares each of its keys with all earlier ones.
package smokegate.groups

import future.keywords.not

# METADATA
# description: From a set of [key, value] pairs, an object of each key's values in order.
by_key(pairs) := groups if {
	sorted := sort(pairs)
	starts := [index | some index, [key, _] in sorted; not sorted[index - 1][0] == key]
	ends := array.concat(array.slice(starts, 1, count(starts)), [count(sorted)])
	groups := {key: values |
		some position, start in starts
		key := sorted[start][0]
		values := [value | some [_, value] in array.slice(sorted, start, ends[position])]
	}
}
