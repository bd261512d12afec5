package orders

import data.limits
import future.keywords.not

deny contains "unpaid" if {
	input.kind == "order"
	not input.paid
}

deny contains {"msg": "too many", "path": ["lines", index]} if {
	input.lines[index].count = amount
	amount > limits.most(input.kind)
}

deny contains "unnamed" if {
	input.kind == "order"
	not named
}

named if {
	every line in input.lines {
		line.name != ""
	}
}

default tier := "none"

tier := "gold" if {
	input.total >= 100
} else := "plain" if {
	input.total > 0
}

by_name[line.name].count := line.count if some line in input.lines

by_name.kind.count := 1
