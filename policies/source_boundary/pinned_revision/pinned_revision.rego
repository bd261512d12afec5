# METADATA
# title: Repository context is pinned to a commit
# description: >-
#   What a source says holds for one revision. Without a commit, or with a placeholder or a
#   branch name in its place, nobody can tell whether it still holds. A version tag can be
#   moved, so it is a warning.
# custom:
#   records: [issue_fix_repository_context_input_v0, issue_fix_repository_context_v0]
#   hint: set repository_revision to the output of git rev-parse HEAD
package source_boundary.pinned_revision

import future.keywords.not

deny contains {"msg": "the context is not pinned to a commit", "path": ["repository_revision"]} if {
	not _absent
	not _commit
	not _tag
}

warn contains {"msg": "the context is pinned to a tag, which can move", "path": ["repository_revision"]} if _tag

# LoopX writes an empty context when it was given none.
_absent if {
	input.record.provided == false
	input.record.sources == []
}

_commit if {
	regex.match(`^(?i)[0-9a-f]{7,64}$`, _revision)
	not regex.match(`^0+$`, _revision)
}

_tag if regex.match(`^v?\d+(\.\d+)+(-[\w.]+)?$`, _revision)

_revision := input.record.repository_revision if is_string(input.record.repository_revision)
