# METADATA
# title: A draft does not copy its source
# description: >-
#   No value of allowed_use permits reproducing a source. The most that any allows is to
#   summarise and transform it.
# custom:
#   records: [draft_source]
#   hint: summarise the source in the draft's own words, and say so under use
package source_boundary.copied_source

import future.keywords.not

import data.smokegate.words

deny contains {"msg": "the draft reproduces its source", "path": ["use"]} if {
	words.affirm(input.record.use, `verbatim|full text|word for word`)
}
