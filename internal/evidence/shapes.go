package evidence

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// longText is the length from which a value is worth asking about for its size alone.
const longText = 1000

// shape tells a material by its lines.
type shape struct {
	material material
	// A line that matches alone is proof. Of those that match together it takes two.
	alone, together func() *regexp.Regexp
}

func linePattern(alternatives ...string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)` + strings.Join(alternatives, "|")) })
}

const (
	clock = `\d\d:\d\d(?::\d\d)?`
	level = `(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|CRITICAL)\b`
)

var shapes = []shape{
	{
		diff,
		linePattern(`diff --git a/\S+ b/`, `@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@`),
		linePattern(`^--- (?:a/|/dev/null)`, `^\+\+\+ \S`),
	},
	{
		stackTrace,
		linePattern(`Traceback \(most recent call last\):`, `File "[^"\n]+", line \d+, in `, `goroutine \d+ \[[a-z]`, `^stack backtrace:`,
			`\n\s+at \S+(?: \[as \w+\])? ?\(\S+:\d+(?::\d+)?\)`),
		linePattern(`^\s+at \S.*(?::\d+|:line \d+|\))\r?$`, `\.rb:\d+:in `, `^\s*#\d+ +(?:0x[0-9a-f]+|\S+\(\d+\):)`, `^\t\S+\.go:\d+`),
	},
	{
		transcript,
		linePattern(`^\W{0,3}(?i:user|human)\W{0,2}: .*\n(?s:.*?)^\W{0,3}(?i:assistant|ai|agent|bot|model)\W{0,2}: `),
		linePattern(`^\W{0,3}(?i:user|human|assistant)\W{0,2}: `, `^\[(?:[\d/-]+,? )?`+clock+`(?: ?[AP]M)?\] <?\pL[\pL\d ._-]{0,30}[:>] `),
	},
	{
		log,
		linePattern(`\x1b\[[\d;]*m`, `^=== RUN +Test`, `^=+ (?:test session starts|FAILURES) =+`),
		linePattern(`^\[?\d{4}[-/]\d\d[-/]\d\d[T ]`+clock, `^\[?`+clock+`\S* +\[?`+level, `^\[?`+level+`[\]: ]`, `^[A-Z][a-z]{2} [ \d]\d `+clock,
			`^(?:time|ts|level)=\S`, `^\{"(?:time|ts|timestamp|level)":`, `^npm (?:ERR!|WARN)`, `^##\[(?:group|error|debug)\]`),
	},
}

// materialShaped returns the fact about a text that gives itself away under any name, or the zero fact.
func materialShaped(text string) materialFact {
	if mayHaveShape(text) {
		for _, s := range shapes {
			if s.alone().MatchString(text) || len(s.together().FindAllStringIndex(text, 2)) == 2 {
				return materialFact{Material: s.material}
			}
		}
	}
	if len(text) >= longText {
		if characters := utf8.RuneCountInString(text); characters >= longText {
			return materialFact{Material: longValue, Characters: characters - characters%longText}
		}
	}
	return materialFact{}
}

// mayHaveShape keeps the patterns from ordinary one-line values.
func mayHaveShape(text string) bool {
	if strings.IndexByte(text, ' ') < 0 {
		return false
	}
	for _, mark := range [...]string{"\n", "\x1b", "@@ -", "--git a/", "(most recent", `", line `} {
		if strings.Contains(text, mark) {
			return true
		}
	}
	return false
}
