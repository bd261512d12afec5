package publish_gate.publish_boundary_test

import future.keywords.not

import data.publish_gate.publish_boundary
import data.smokegate.given

test_boundaries[name] if {
	some name, [fields, places] in {
		"closed": [{"publish_allowed": false, "requires_user_gate": true, "status": "blocked"}, []],
		"allowed": [{"publish_allowed": true}, ["publish_allowed"]],
		"no gate": [{"requires_user_gate": false}, ["requires_user_gate"]],
		"approved": [{"status": "approved"}, ["status"]],
		"allowed state": [{"state": "allowed"}, ["state"]],
		"published": [{"gate_status": "published"}, ["gate_status"]],
		"another field": [{"note": "approved", "visible": true}, []],
		"decided": [{"status": "approved", "approval_ref": "decision:7"}, []],
		"decision record": [{"status": "approved", "approval": {"by": "owner"}}, []],
		"blank decision": [{"status": "approved", "approved_by": " "}, ["status"]],
	}
	record := given.record("publish_boundary_v0", fields)
	given.places(publish_boundary.deny) == sort(places) with input as record
}
