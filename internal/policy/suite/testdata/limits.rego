package limits

kinds := {"order", "quote"}

most("quote") := 9

most(kind) := 3 if {
	kind in kinds
	kind != "quote"
}
