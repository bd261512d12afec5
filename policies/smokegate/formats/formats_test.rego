package smokegate.formats_test

import future.keywords.not

import data.smokegate.formats

_digits := concat("", ["0f" | some _ in numbers.range(1, 32)])

test_formats[name] if {
	some name, [good, bad] in {
		"count": [[0, 7], [-1, 0.5, "1"]],
		"positive": [[1], [0, 1.5]],
		"digest": [[concat(":", ["sha256", _digits])], [_digits, "sha256:0f", 7]],
		"token": [["draft:post-1.v2"], ["two words", "-dash", "<id>"]],
		"timestamp": [["2026-03-02T09:00:00Z"], ["2026-03-02"]],
		"public_url": [
			["https://example.com", "https://example.com:8443/@team/1"],
			["http://example.com", "https://me@example.com", "https://example.com/?q", "https://example.com/#f"],
		],
		"handle_url": [["https://example.com:443/team"], ["https://example.com:8443/team", "https:///team"]],
	}
	every value in good { formats.valid(name, value) }
	every value in bad { not formats.valid(name, value) }
}
