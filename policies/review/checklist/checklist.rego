# METADATA
# title: Every box of the checklist is ticked
# description: >-
#   Each box is a statement by the author. Text pasted from the rendered page has lost its
#   boxes, which gives a warning.
# custom:
#   records: [smokegate_body_box_v1, smokegate_body_checklist_v1]
#   hint: do what the item says and tick it
package review.checklist

import future.keywords.not

deny contains "this box is not ticked" if input.record.ticked == false

warn contains {
	"msg": sprintf("%s shows %d of its %d boxes", [input.record.name, input.record.boxes, input.record.wanted]),
	"hint": "restore the items, or pass the body's Markdown: gh pr view --json body --jq .body",
} if {
	input.record.boxes < input.record.wanted
}
