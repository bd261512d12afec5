# METADATA
# title: Each role owns only its part
# description: >-
#   The solver proposes and implements, the repository's maintainer reviews and merges, LoopX's
#   maintainer selects and graduates, and a reviewer scores. A role that takes another's duty
#   approves its own work.
# custom:
#   records: [solver_anchor_owner_split]
#   hint: move the duty to the role that the message names
package publish_gate.role_split

import future.keywords.not

import data.smokegate.phrase

deny contains {"msg": sprintf("this duty belongs to %s", [owner]), "path": [role, "owns", index]} if {
	some [role, index, duty] in _duties
	some owner, pattern in _reserved
	owner != role
	regex.match(pattern, duty)
}

deny contains {"msg": "the solver may not decide this for its own work", "path": ["partner_solver", "owns", index]} if {
	some ["partner_solver", index, duty] in _duties
	regex.match(`^(publi(sh|cation)|approv|accept|consent)`, duty)
}

deny contains {"msg": "another role owns this duty too", "path": [role, "owns", index]} if {
	some [role, index, duty] in _duties
	count(_owners[duty]) > 1
	every pattern in _reserved {
		not regex.match(pattern, duty)
	}
}

_duties contains [role, index, phrase.plain(duty)] if {
	some role, part in input.record
	some index, duty in part.owns
}

_owners[duty] contains role if some [role, _, duty] in _duties

_reserved := {
	"loopx_maintainer": `anchor selection|boundary policy|metric board|graduation`,
	"partner_solver": `execution proposal|implementation attempt|result handoff`,
	"repo_maintainer": `^merg(e|ing)\b|review decision|(pr|comment) acceptance|rejection outcome`,
	"human_reviewer": `(value|quality|reviewer) score|attention cost feedback`,
}
