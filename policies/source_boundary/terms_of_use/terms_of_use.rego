# METADATA
# title: A draft uses a source only as its terms allow
# description: >-
#   The source map says how each source is used. A metadata_only source may be neither
#   summarised nor quoted, and a do_not_quote source may not be quoted.
# custom:
#   records: [content_ops_surface_v0]
#   hint: change how the draft uses the source, or get terms that allow it
package source_boundary.terms_of_use

import future.keywords.not

import data.smokegate.sources
import data.smokegate.words

deny contains {"msg": sprintf("the draft's use goes beyond a source marked %s", [terms]), "path": path} if {
	count(_terms) > 0
	some index, draft in input.record.draft_items
	some position, entry in draft.source_map
	some terms, beyond in _beyond
	[entry.source_item_id, terms] in _terms
	words.affirm(entry.use, beyond)
	not entry.source_item_id in sources.withheld
	path := ["draft_items", index, "source_map", position, "use"]
}

_terms contains [source.source_item_id, source.allowed_use] if {
	some source in input.record.source_items
	_beyond[source.allowed_use]
}

_beyond := {
	"do_not_quote": _quoting,
	"metadata_only": concat("|", [_quoting, `summar\w+|paraphras\w+|transform\w*|rewrit\w+`]),
}

# Reproducing a source is beyond all terms, and has a rule of its own.
_quoting := `quot(e[sd]?|ing|ations?)|excerpt\w*`
