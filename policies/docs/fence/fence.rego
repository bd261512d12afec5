# METADATA
# title: Code fences are closed
# description: >-
#   An open fence shows the rest of the page as code. When a closing line is left out in the
#   middle of a page, the next block closes this one instead, which gives a warning.
# custom:
#   records: [smokegate_fence_v1]
#   hint: close the block with the same fence, or use a longer fence around a nested one
package docs.fence

import future.keywords.not

deny contains "this code fence is never closed" if not input.record.closed

warn contains "another code block seems to open inside this one" if {
	input.record.closed
	input.record.reopened
}
