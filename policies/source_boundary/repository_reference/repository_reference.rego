# METADATA
# title: A reference stays in the repository or is public
# description: >-
#   A reader must be able to follow a reference from a checkout: it is a relative path that does
#   not climb out, or a plain https link to a public host.
# custom:
#   records: [
#     issue_fix_repository_context_input_source, issue_fix_repository_context_source_v0,
#     issue_fix_maintainer_correction_input_v0, issue_meta_surface_item_v0,
#     code_context_route_v0, issue_fix_pr_review_packet_v0,
#     issue_fix_caller_repo_branch_artifact_v0, issue_fix_outcome_delivery, loopx_showcase_case,
#     issue_meta_record, repro_validation_map_v0, patch_handoff_packet_v0
#     ]
#   hint: use a path from the repository's root, or an https link with no user or query
package source_boundary.repository_reference

import future.keywords.not

deny contains {"msg": msg, "path": [field]} if {
	some field in ["reference", "source_ref", "related_code_hint", "case_page", "test_target"]
	msg := _fault(input.record[field])
}

deny contains {"msg": msg, "path": [list, index]} if {
	some list in ["candidate_path_globs", "files_changed", "changed_files", "change_scope", "candidate_change_scope"]
	some index, reference in input.record[list]
	msg := _fault(reference)
}

_fault(reference) := "the reference is an absolute or home path" if {
	_matches(`^([/\\~]|[a-z]:[/\\]|file:|\$\{?home|%\w+%)`, reference)
} else := "the reference climbs out of the repository" if {
	_matches(`(^|[/\\]|%2f|%5c)(\.|%2e){2}($|[/\\]|%2f|%5c)`, reference)
} else := "the link is not plain https to a public host" if {
	_matches(`://`, reference)
	not _public(reference)
} else := "the reference is a placeholder" if {
	_matches(`<[^<>]+>`, reference)

	# LoopX drops such a hint from a bullet and keeps the rest.
	input.type != "issue_meta_surface_item_v0"
}

_public(link) if {
	_matches(`^https://[^\s/?#@\\:]+\.[a-z][\w-]*\.?(:\d+)?([/#][^\s?]*)?$`, link)
	not _matches(`^https://[^/]*\.(localhost|local|internal|lan)\.?($|[:/#])`, link)
}

_matches(pattern, value) if {
	is_string(value)
	regex.match(pattern, lower(trim_space(value)))
}
