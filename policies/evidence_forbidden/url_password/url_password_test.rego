package evidence_forbidden.url_password_test

import data.evidence_forbidden.url_password

test_verdicts[name] if {
	some name, [record, audience, errors] in {
		"public": [{"kind": "url_password", "detector": "any", "setting": "text"}, "public", 1],
		"local": [{"kind": "url_password", "detector": "any", "setting": "text"}, "local", 1],
		"another kind": [{"kind": "credential", "detector": "any", "setting": "text"}, "public", 0],
	}
	result := url_password with input as {"record": record, "audience": audience}
	count(result.deny) == errors
}
