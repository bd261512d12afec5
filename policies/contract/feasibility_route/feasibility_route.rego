# METADATA
# title: A route has what it requires
# description: >-
#   A fix needs a bounded scope, a reproduction and a named validation. A comment needs
#   something to say. Both go on to a todo for the same issue, while triage ends the work.
# custom:
#   records: [issue_fix_feasibility_v0]
#   hint: supply what is missing, or choose the route that the evidence supports
package contract.feasibility_route

import future.keywords.not

import data.smokegate.phrase

deny contains {"msg": "a fix needs a bounded scope", "path": ["observation", "scope_class"]} if {
	_route == "fix_pr"
	input.record.observation.scope_class in {"uncertain", "oversized"}
}

deny contains {
	"msg": "a fix needs a confirmed or planned reproduction",
	"path": ["observation", "reproduction_status"],
} if {
	_route == "fix_pr"
	input.record.observation.reproduction_status in {"missing", "blocked"}
}

deny contains {"msg": "the reproduction is not named", "path": ["observation", "reproduction_label"]} if {
	input.record.observation.reproduction_status in {"confirmed", "planned"}
	not phrase.stated(input.record.observation.reproduction_label)
}

deny contains {"msg": "a fix needs a named validation", "path": ["observation", "validation_label"]} if {
	_route == "fix_pr"
	not phrase.stated(input.record.observation.validation_label)
}

deny contains {"msg": "the comment would add nothing", "path": ["observation", "comment_value"]} if {
	_route == "comment_only"
	input.record.observation.comment_value == "none"
}

deny contains {"msg": "the transition follows another route", "path": ["transition", "route"]} if {
	input.record.transition.route != _route
}

deny contains {"msg": sprintf("this route requires %s to be %v", [field, value]), "path": ["transition", field]} if {
	some field, value in _transitions[_route]
	input.record.transition[field] != value
}

deny contains {"msg": "the route has no successor todo for this issue", "path": ["transition", "projected_todo"]} if {
	_transitions[_route] == _goes_on
	target := sprintf("issue-fix:%v:%v", [input.record.observation.repo, input.record.observation.issue_ref])
	not input.record.transition.projected_todo.target_key == target
}

_route := input.record.decision.route

_goes_on := {"decision": "runnable_successor", "no_followup": false}

_transitions := {
	"fix_pr": _goes_on,
	"comment_only": _goes_on,
	"triage_only": {"decision": "no_followup", "no_followup": true, "projected_todo": null},
}
