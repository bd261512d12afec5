# METADATA
# title: A private authority source is known only by its digest
# description: >-
#   The registry is shared more widely than the documents it points to. It keeps the kind and
#   the digest of a private reference, never the reference.
# custom:
#   records: [authority_source_registration_v0, authority_source_v0]
#   hint: register the source with loopx register-authority-source, which stores a digest
package source_boundary.authority_source

import future.keywords.not

import data.smokegate.phrase

deny contains {"msg": "the reference of a private source is stored", "path": [field]} if {
	_private
	some field in ["source_ref", "url", "link", "path"]
	phrase.stated(input.record[field])
	not regex.match(`^(redacted|sha256):`, input.record[field])
}

deny contains {"msg": "the source has a reference that is not redacted", "path": ["source_ref_redacted"]} if {
	is_string(input.record.source_ref_kind)
	input.record.source_ref_redacted == false
}

_private if {
	some field in ["boundary", "source_status"]
	regex.match(`private|unpublished|forbidden|review`, phrase.plain(input.record[field]))
}
