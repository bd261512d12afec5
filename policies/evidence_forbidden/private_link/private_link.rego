# METADATA
# title: No links to private documents
# description: >-
#   A link to a private document shows that it exists and where, and often opens it to
#   whoever has the link. A service such as Google Docs also serves public documents, so a
#   link to it that a comment in source code cites is a warning.
# custom:
#   records: [smokegate_leak_v1]
#   hint: say what the document establishes, and keep the link in private state
package evidence_forbidden.private_link

import future.keywords.not

deny contains "a link to a private document" if {
	input.record.kind == "private_link"
	not _cited
}

warn contains "a link to a document that may be private" if _cited

_cited if {
	input.record.detector == "shared-link"
	input.record.setting == "comment"
}
