# METADATA
# title: Memory is captured only with the owner's approval
# description: >-
#   Memory hooks can copy transcripts and tool output into another system. Retrieval is
#   read-only unless the record names the owner's approval.
# custom:
#   records: [
#     issue_fix_repository_context_v0, issue_fix_repository_memory_projection_v0,
#     issue_fix_repository_memory_hook_v0, issue_fix_repository_memory_read_result_v0
#     ]
#   hint: use explicit search and read, or record the approval in owner_approval_ref
package publish_gate.automatic_capture

import future.keywords.not

import data.smokegate.phrase

deny contains {"msg": "memory is written without the owner's approval", "path": [flag]} if {
	some flag in ["automatic_capture", "automatic_capture_enabled", "automatic_capture_performed", "writeback_performed"]
	input.record[flag] == true
	not _approved
}

_approved if phrase.stated(input.record.owner_approval_ref)

_approved if input.record.owner_approved == true
