# METADATA
# title: An approval covers one revision, effect and account
# description: >-
#   A person approved these bytes, to be sent this way from this account. The intent, the
#   delivery and the readback must each be of the same thing. An approval open to any
#   account or any time gives a warning.
# custom:
#   records: [content_ops_item_v0]
#   hint: ask for a new approval of this revision, for this effect and account
package publish_gate.approval_binding

import future.keywords.not

deny contains {"msg": sprintf("%s.%s differs from %s", [part, field, concat(".", source)]), "path": [part, field]} if {
	some [part, field], sources in _bindings

	# The first source that has a value binds.
	source := [path | some path in sources; object.get(input.record, path, null) != null][0]
	input.record[part][field] != object.get(input.record, source, null)
}

deny contains {"msg": sprintf("this kind of item needs approval to %s", [effect]), "path": path} if {
	effect := _effects[input.record.item_kind]
	input.record.approval.effect_kind in _effects
	input.record.approval.effect_kind != effect
	path := ["approval", "effect_kind"]
}

warn contains {"msg": message, "path": ["approval", field]} if {
	some field, message in {
		"account_ref": "the approval is good for any account",
		"valid_until": "the approval never expires",
	}
	input.record.approval[field] == null
}

_bindings := {
	["approval", "revision"]: [["revision"]],
	["approval", "content_digest"]: [["content_digest"]],
	["delivery_intent", "effect_kind"]: [["approval", "effect_kind"]],
	["delivery_intent", "account_ref"]: [["approval", "account_ref"]],
	["delivery_receipt", "effect_kind"]: [["approval", "effect_kind"]],
	["delivery_receipt", "account_ref"]: [["approval", "account_ref"], ["delivery_intent", "account_ref"]],
	["delivery_receipt", "provider_id"]: [["delivery_intent", "provider_id"]],
	["delivery_receipt", "content_digest"]: [["content_digest"]],
	["readback_receipt", "content_digest"]: [["content_digest"]],
	["readback_receipt", "public_url"]: [["delivery_receipt", "public_url"]],
}

_effects := {
	"article": "publish",
	"post": "publish",
	"reply": "reply",
	"repost": "repost",
	"profile_update": "profile_update",
}
