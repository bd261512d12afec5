package evidence_forbidden.private_key_test

import data.evidence_forbidden.private_key

test_verdicts[name] if {
	some name, [record, audience, errors] in {
		"public": [{"kind": "private_key", "detector": "any", "setting": "text"}, "public", 1],
		"local": [{"kind": "private_key", "detector": "any", "setting": "text"}, "local", 1],
		"another kind": [{"kind": "credential", "detector": "any", "setting": "text"}, "public", 0],
	}
	result := private_key with input as {"record": record, "audience": audience}
	count(result.deny) == errors
}
