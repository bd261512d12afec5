# METADATA
# title: A patch is ready only with its evidence
# description: >-
#   A reviewer takes "ready" to mean that files changed, the reproduction failed before the
#   patch and the validation ran and passed after it.
# custom:
#   records: [
#     issue_fix_pr_review_packet_v0, issue_fix_validated_fix_artifact_v0,
#     issue_fix_caller_repo_branch_packet_v0, issue_fix_validation_command_v0,
#     patch_handoff_packet_v0
#     ]
#   hint: run the validation and record its result before handing the patch over
package contract.patch_handoff

import future.keywords.not

deny contains {"msg": sprintf("the patch is called ready with no %s", [list]), "path": [list]} if {
	_ready
	some list in ["files_changed", "validation_commands"]
	input.record[list] == []
}

deny contains {"msg": "the patch is called ready though it is blocked", "path": ["readiness_blockers"]} if {
	_ready
	input.record.readiness_blockers[0]
}

deny contains {"msg": "the reproduction did not fail before the patch", "path": ["repro_before", "passed"]} if {
	_ready
	input.record.repro_before.passed == true
}

deny contains {"msg": "the patch is called ready but was not applied", "path": ["patch", "patch_applied"]} if {
	_ready
	input.record.patch.patch_applied == false
}

deny contains {"msg": _unvalidated, "path": ["validation_after", "passed"]} if {
	_ready
	input.record.validation_after.passed == false
}

deny contains {"msg": _unvalidated, "path": ["caller_repo_branch", "validation", "passed"]} if {
	_ready
	input.record.caller_repo_branch.validation.passed == false
}

deny contains {"msg": "a validation passed without running to a clean exit", "path": ["passed"]} if {
	input.record.passed == true
	_unfinished
}

deny contains {"msg": _unvalidated, "path": ["validation_done"]} if input.record.validation_done == false

_unvalidated := "the patch is called ready but its validation did not pass"

_ready if input.record.ready == true

_ready if input.record.fix_artifact_ready == true

_ready if input.record.review_packet.ready == true

_unfinished if input.record.executed == false

_unfinished if input.record.exit_code != 0
