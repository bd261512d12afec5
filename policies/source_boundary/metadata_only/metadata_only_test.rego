package source_boundary.metadata_only_test

import future.keywords.not

import data.smokegate.given
import data.source_boundary.metadata_only

test_observations[name] if {
	some name, [fields, places] in {
		"nothing read": [{"content_bytes_read": 0}, []],
		"read": [{"content_bytes_read": 1}, ["content_bytes_read"]],
		"not a number": [{"content_bytes_read": "0"}, []],
	}
	record := given.record("content_ops_public_handle_observation_v0", fields)
	given.places(metadata_only.deny) == sort(places) with input as record
}

test_policies[name] if {
	some name, [fields, places] in {
		"public": [
			{
				"access_mode": "public_metadata_only",
				"safe_default": "head_only_metadata_probe",
				"allowed_probe_methods": ["HEAD"],
			},
			[],
		],
		"private": [
			{
				"access_mode": "private_metadata_only",
				"safe_default": "gate_projection_only",
				"allowed_probe_methods": [],
			},
			[],
		],
		"private, probed by default": [
			{"access_mode": "private_metadata_only", "safe_default": "head_only_metadata_probe"},
			["safe_default"],
		],
		"public as a fixture": [
			{"access_mode": "public_metadata_only", "safe_default": "fixture_only"},
			["safe_default"],
		],
		"fixture as private": [
			{"access_mode": "synthetic_fixture_only", "safe_default": "gate_projection_only"},
			["safe_default"],
		],
		"unknown default": [{"access_mode": "private_metadata_only", "safe_default": "other"}, []],
		"private, probed": [
			{"access_mode": "private_metadata_only", "allowed_probe_methods": ["HEAD"]},
			["allowed_probe_methods"],
		],
	}
	record := given.record("content_ops_connector_runtime_policy_v0", fields)
	given.places(metadata_only.deny) == sort(places) with input as record
}

test_packets[name] if {
	some name, [fields, places] in {
		"unread": [{"external_reads_performed": false, "owner_gate": {"status": "denied"}}, []],
		"read": [
			{"external_reads_performed": true, "owner_gate": {"status": "denied"}},
			["external_reads_performed"],
		],
		"approved": [{"external_reads_performed": true, "owner_gate": {"status": "approved"}}, []],
	}
	record := given.record("content_ops_private_connector_gate_packet_v0", fields)
	given.places(metadata_only.deny) == sort(places) with input as record
}

test_lanes[name] if {
	some name, [fields, places] in {
		"waiting": [{"access_mode": "private_metadata_only", "read_status": "not_read"}, []],
		"metadata read": [
			{"access_mode": "private_metadata_only", "read_status": "metadata_ready"},
			["read_status"],
		],
		"result read": [
			{"access_mode": "private_metadata_only", "read_status": "compact_result_ready"},
			["read_status"],
		],
		"public": [{"access_mode": "public_metadata_only", "read_status": "metadata_ready"}, []],
	}
	record := given.record("exploration_lane", fields)
	given.places(metadata_only.deny) == sort(places) with input as record
}
