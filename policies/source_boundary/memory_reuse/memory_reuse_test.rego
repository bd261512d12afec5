package source_boundary.memory_reuse_test

import future.keywords.not

import data.smokegate.given
import data.source_boundary.memory_reuse

_surface := {"source_items": [{"source_item_id": "s", "source_status": "unpublished"}]}

test_boundaries[name] if {
	some name, [fields, places] in {
		"gated": [
			{"material_memory": [{"source_item_id": "s", "reuse_boundary": "private_owner_gate_required"}]},
			[],
		],
		"blocked": [{"material_memory": [{"source_item_id": "s", "reuse_boundary": "blocked"}]}, []],
		"prohibited": [{"material_memory": [{"source_item_id": "s", "reuse_boundary": "do not reuse"}]}, []],
		"open": [
			{"material_memory": [{"source_item_id": "s", "reuse_boundary": "demo_only"}]},
			["material_memory/0/reuse_boundary"],
		],
		"restriction denied": [
			{"material_memory": [{"source_item_id": "s", "reuse_boundary": "no review needed"}]},
			["material_memory/0/reuse_boundary"],
		],
		"public source": [{"material_memory": [{"source_item_id": "other", "reuse_boundary": "demo_only"}]}, []],
		"not a string": [{"material_memory": [{"source_item_id": "s", "reuse_boundary": null}]}, []],
	}
	record := given.record("content_ops_surface_v0", object.union(_surface, fields))
	given.places(memory_reuse.deny) == sort(places) with input as record
}
