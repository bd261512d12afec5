# METADATA
# title: Context informs a route and never decides it
# description: >-
#   Repository context, and the experts and memory in it, may raise confidence in a route. It
#   may not change the route or outrank the repository.
# custom:
#   records: [issue_fix_repository_context_effect_v0, issue_fix_repository_truth_contract,
#     issue_fix_repository_memory_hook_v0]
#   hint: restore the flag, and change the route through feasibility
package publish_gate.context_authority

import future.keywords.not

deny contains {"msg": sprintf("%s must be %v", [flag, safe]), "path": [flag]} if {
	some flag, safe in {
		"route_overridden": false,
		"repository_at_revision_is_primary": true,
		"memory_requires_repository_verification": true,
		"external_expert_is_advisory": true,
	}
	input.record[flag] != safe
}

deny contains {"msg": "memory that the repository did not confirm has influence", "path": [field]} if {
	some field in ["verified_decision_influence_count", "patch_influence_allowed_count"]
	input.record[field] > input.record.confirmed_count
}
