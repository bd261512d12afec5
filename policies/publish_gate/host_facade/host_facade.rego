# METADATA
# title: A host is a facade with no authority of its own
# description: >-
#   Hooks, MCP servers and dashboards offer what the CLI offers and nothing more. Each write has
#   a CLI fallback, none of them publishes, and the host neither listens remotely by default nor
#   calls its own state authoritative.
# custom:
#   records: [host_integration_surface_v0, host_session_handle_v0]
#   hint: route the action through the CLI's own lifecycle and gates
package publish_gate.host_facade

import future.keywords.not

import data.smokegate.phrase

deny contains {"msg": "the host writes with no CLI fallback", "path": ["cli_fallback", flag]} if {
	some list in _writes
	input.record[list][0]
	some flag in ["available", "required_for_writes"]
	not input.record.cli_fallback[flag] == true
}

deny contains {"msg": "the host offers a write that the CLI keeps behind a gate", "path": [list, index]} if {
	some list in _writes
	some index, write in input.record[list]
	regex.match(`\b(\w*publish|\w*merge|deploy|submit|launch|production|bypass|override)`, phrase.plain(write))
}

deny contains {"msg": "the host claims authority or reach of its own", "path": path} if {
	walk(input.record, [path, true])
	flag := phrase.plain(array.reverse(path)[0])
	regex.match(`authorit|source of truth|remote (bind|write)|bypass|can (approve|publish|merge)`, flag)

	# These deny the claim, or make it of LoopX.
	not regex.match(`\b(no|not|non|never|cannot|requires?|required|cli|registry|loopx)\b`, flag)
}

deny contains {"msg": "the host claims authority or reach of its own", "path": [field]} if {
	some field in ["authority", "source_of_truth"]
	regex.match(`^(host|own|self|independent|full|write)\b`, phrase.plain(input.record[field]))
}

_writes := ["write_capabilities", "optional_write_capabilities"]
