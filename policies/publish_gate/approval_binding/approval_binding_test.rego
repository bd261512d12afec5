package publish_gate.approval_binding_test

import future.keywords.not

import data.publish_gate.approval_binding
import data.smokegate.given

_item := {
	"item_kind": "post",
	"revision": 2,
	"content_digest": "d",
	"approval": {
		"revision": 2,
		"content_digest": "d",
		"effect_kind": "publish",
		"account_ref": "team",
		"valid_until": "t",
	},
	"delivery_intent": {"provider_id": "blog", "effect_kind": "publish", "account_ref": "team"},
	"delivery_receipt": {
		"provider_id": "blog",
		"effect_kind": "publish",
		"account_ref": "team",
		"content_digest": "d",
		"public_url": "u",
	},
	"readback_receipt": {"content_digest": "d", "public_url": "u"},
}

test_bindings[name] if {
	some name, [fields, places] in {
		"bound": [{}, []],
		"approval.revision": [{"approval": {"revision": "other"}}, ["approval/revision"]],
		"approval.content_digest": [{"approval": {"content_digest": "other"}}, ["approval/content_digest"]],
		"delivery_intent.effect_kind": [
			{"delivery_intent": {"effect_kind": "other"}},
			["delivery_intent/effect_kind"],
		],
		"delivery_intent.account_ref": [
			{"delivery_intent": {"account_ref": "other"}},
			["delivery_intent/account_ref"],
		],
		"delivery_receipt.effect_kind": [
			{"delivery_receipt": {"effect_kind": "other"}},
			["delivery_receipt/effect_kind"],
		],
		"delivery_receipt.account_ref": [
			{"delivery_receipt": {"account_ref": "other"}},
			["delivery_receipt/account_ref"],
		],
		"delivery_receipt.provider_id": [
			{"delivery_receipt": {"provider_id": "other"}},
			["delivery_receipt/provider_id"],
		],
		"delivery_receipt.content_digest": [
			{"delivery_receipt": {"content_digest": "other"}},
			["delivery_receipt/content_digest"],
		],
		"readback_receipt.content_digest": [
			{"readback_receipt": {"content_digest": "other"}},
			["readback_receipt/content_digest"],
		],
		"readback_receipt.public_url": [
			{"readback_receipt": {"public_url": "other"}},
			["readback_receipt/public_url"],
		],
		"any account": [{"approval": {"account_ref": null}}, []],
		"account of the intent": [
			{"approval": {"account_ref": null}, "delivery_receipt": {"account_ref": "other"}},
			["delivery_receipt/account_ref"],
		],
		"no intent": [{"delivery_intent": null}, []],
		"account left open": [{"delivery_receipt": {"account_ref": null}}, ["delivery_receipt/account_ref"]],
	}
	record := given.record("content_ops_item_v0", object.union(_item, fields))
	given.places(approval_binding.deny) == sort(places) with input as record
}

test_effects[name] if {
	some name, [fields, places] in {
		"article": [{"item_kind": "article", "approval": {"effect_kind": "reply"}}, ["approval/effect_kind"]],
		"post": [{"item_kind": "post", "approval": {"effect_kind": "repost"}}, ["approval/effect_kind"]],
		"reply": [{"item_kind": "reply", "approval": {"effect_kind": "publish"}}, ["approval/effect_kind"]],
		"repost": [
			{"item_kind": "repost", "approval": {"effect_kind": "profile_update"}},
			["approval/effect_kind"],
		],
		"profile_update": [
			{"item_kind": "profile_update", "approval": {"effect_kind": "publish"}},
			["approval/effect_kind"],
		],
		"article as approved": [{"item_kind": "article", "approval": {"effect_kind": "publish"}}, []],
		"reply as approved": [{"item_kind": "reply", "approval": {"effect_kind": "reply"}}, []],
		"repost as approved": [{"item_kind": "repost", "approval": {"effect_kind": "repost"}}, []],
		"profile_update as approved": [
			{"item_kind": "profile_update", "approval": {"effect_kind": "profile_update"}},
			[],
		],
		"unknown effect": [{"item_kind": "post", "approval": {"effect_kind": "other"}}, []],
	}
	record := given.record("content_ops_item_v0", fields)
	given.places(approval_binding.deny) == sort(places) with input as record
}

test_open_approvals[name] if {
	some name, [fields, places] in {
		"bound": [{}, []],
		"open": [
			{"approval": {"account_ref": null, "valid_until": null}},
			["approval/account_ref", "approval/valid_until"],
		],
	}
	record := given.record("content_ops_item_v0", object.union(_item, fields))
	given.places(approval_binding.warn) == sort(places) with input as record
}
