# METADATA
# title: Memory keeps its source's boundary
# description: >-
#   Material memory outlives the surface that labelled its source. An entry for a private,
#   unpublished or forbidden source must carry that restriction itself.
# custom:
#   records: [content_ops_surface_v0]
#   hint: set reuse_boundary to a restriction such as private_owner_gate_required
package source_boundary.memory_reuse

import future.keywords.not

import data.smokegate.sources
import data.smokegate.words

deny contains {"msg": "the memory of a source that may not be used does not restrict its reuse", "path": path} if {
	count(sources.withheld) > 0
	some index, memory in input.record.material_memory
	memory.source_item_id in sources.withheld
	is_string(memory.reuse_boundary)
	not words.affirm(memory.reuse_boundary, _restriction)
	not words.mention(memory.reuse_boundary, _prohibition)
	path := ["material_memory", index, "reuse_boundary"]
}

_restriction := `private|unpublished|internal|gated?|review|approval|metadata|forbidden|restricted|blocked`

_prohibition := `none|(no|not|never)( for)?( public)? (re)?(use|quot|publi|shar)\w*`
