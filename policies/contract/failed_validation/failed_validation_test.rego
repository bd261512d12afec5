package contract.failed_validation_test

import future.keywords.not

import data.contract.failed_validation
import data.smokegate.given

test_verdicts[name] if {
	some name, [fields, places] in {
		"passed": [{"validation": {"ok": true, "errors": []}}, []],
		"failed": [{"validation": {"ok": false, "errors": ["e"]}}, ["validation/ok"]],
		"failed, yet ok": [{"validation": {"ok": false, "errors": []}, "ok": true}, ["validation/ok"]],
		"failure reported": [{"validation": {"ok": false, "errors": []}, "ok": false}, []],
		"passed with errors": [{"validation": {"ok": true, "errors": ["e"]}}, ["validation/errors"]],
	}
	record := given.record("content_ops_preview_packet_v0", fields)
	given.places(failed_validation.deny) == sort(places) with input as record
}
