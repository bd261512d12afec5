# METADATA
# title: No flag admits to keeping raw material
# description: >-
#   A flag such as raw_logs_captured or credentials_recorded is the producer's own word on
#   what it kept, and public_safe is its word on the whole. The local audience allows those
#   about paths and command output, and a record that says it is not public.
# custom:
#   records: [smokegate_flag_v1]
#   hint: drop the material at its source, so that the flag can truthfully be reset
package evidence_forbidden.capture_flag

import future.keywords.not

import data.smokegate.flag

deny contains flag.must_be(false) if {
	not input.record.value == false
	_admits
	not flag.negated
	not _allowed_locally
}

deny contains flag.must_be(true) if {
	input.record.name == "public_safe"
	not input.record.value == true
	[input.record.value, input.audience] != [false, "local"]
}

# An authority source that was registered with no reference has none to redact.
deny contains flag.must_be(true) if {
	input.record.name == "source_ref_redacted"
	not input.record.value == true
	[input.record.value, input.record.record] != [false, "authority_source_registration_v0"]
}

_admits if {
	input.record.value == true
	flag.last_word == "captured"
}

_admits if {
	flag.last_word in {"captured", "recorded", "stored", "saved", "copied", "included", "public"}
	some word in flag.words
	word in ((_never | _local) | {"raw"})
}

_admits if {
	input.record.value == true
	flag.words[0] in {"contains", "includes", "stores"}
	some word in flag.words
	word in (_never | {"raw"})
}

_allowed_locally if {
	input.audience == "local"
	input.record.value == true
	words := {word | some word in flag.words}
	count(words & _local) > 0
	count(words & _never) == 0
}

_never := {
	"credential", "credentials", "secret", "secrets", "private", "restricted", "sensitive", "hidden",
	"body", "bodies", "payload", "payloads", "timeline", "transcript", "transcripts", "trajectory",
}

_local := {"path", "paths", "stdout", "stderr", "log", "logs", "output"}
