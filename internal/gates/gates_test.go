package gates

import (
	"strings"
	"testing"
)

func TestTextIsRedactedBeforeItIsCut(t *testing.T) {
	board := &Board{redact: func(text string) string { return strings.ReplaceAll(text, "open sesame", "*") }}
	filler := strings.Repeat("é", longestText-4)
	for text, want := range map[string]string{
		"short":                            "short",
		"\nfirst\r\n":                      "first",
		"first\nsecond":                    "first …",
		filler + "open sesame":             filler + "*",
		filler + "open sesame, and others": filler + "*, a …",
	} {
		if got := board.shorten(text); got != want {
			t.Errorf("shorten(%q) = %q, want %q", text, got, want)
		}
	}
}
