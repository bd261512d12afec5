package leak

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/smokegate/smokegate/internal/config"
)

// format is a kind of credential that a pattern describes.
type format struct {
	id       string
	pattern  string
	keywords []string
	// entropy is the floor, in bits a character, that a credential is above.
	entropy float64
	// group is the pattern's group that holds the credential. Zero means the
	// first that matched something, or else the whole match.
	group int
	// files is a pattern for the names of the only files that hold the format.
	files string
	// reach is how far from a keyword the pattern is tried. Zero means on the
	// token around the keyword and, if the format is loose, those that follow.
	reach int
	// loose marks a pattern that ordinary words can fit.
	loose bool
	// paired marks a pattern that captures name:value, whose value is the credential.
	paired bool
	// exact marks a pattern whose matches are taken as they are.
	exact bool

	// order gives the formats' matches a stable order.
	order    int
	once     sync.Once
	compiled *regexp.Regexp
	forFiles *regexp.Regexp
}

const (
	shortestToken = 13
	// longestToken bounds a window. A longer credential is still found by its start.
	longestToken = 16 << 10
	wholeText    = math.MaxInt32
)

func configuredFormats(detectors []config.Detector) []*format {
	formats := make([]*format, len(detectors))
	for i, d := range detectors {
		formats[i] = &format{id: d.ID, pattern: d.Pattern, entropy: d.Entropy, reach: wholeText, exact: true, order: i - len(detectors)}
		for _, keyword := range d.Keywords {
			formats[i].keywords = append(formats[i].keywords, lowerASCII(keyword))
		}
	}
	return formats
}

func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if isUpper(c) {
			lower[i] = c | ' '
		}
	}
	return string(lower)
}

func (f *format) compile() {
	f.once.Do(func() {
		if f.exact {
			f.compiled = regexp.MustCompile(f.pattern)
			return
		}
		f.compiled = regexp.MustCompile(adaptPattern(f.pattern))
		if f.files != "" {
			f.forFiles = regexp.MustCompile(f.files)
		}
	})
}

// window is a part of a text on which a format's pattern is worth trying.
type window struct {
	format     *format
	start, end int
}

// addWindow adds the window around the format's keyword at the given offset,
// unless a glance shows that no credential is there.
func (f *format) addWindow(windows []window, file, text string, at int, scope Scope) []window {
	// Looking back a few windows spares a long token from being measured at each of its keywords.
	for _, w := range windows[max(len(windows)-16, 0):] {
		if w.format == f && w.start <= at && (w.end == len(text) || f.reach == 0 && at+longestToken/2 <= w.end) {
			return windows
		}
	}
	if f.files != "" && scope != Redaction {
		if f.compile(); !f.forFiles.MatchString(file) {
			return windows
		}
	}
	if f.reach > 0 {
		return append(windows, window{f, at - min(f.reach, at), at + min(f.reach, len(text)-at)})
	}
	// No token has its keyword this far in, and images in base64 are full of short keywords.
	const deepInData = 128
	if base64Bytes[text[at]] && at-base64Bytes.start(text, at, deepInData) == deepInData {
		return windows
	}
	// A keyword's first byte may be what stands before the token.
	start, end := tokenBytes.wordStart(text, at, 1024), tokenBytes.end(text, at+1, longestToken)
	worthTrying := mayBeToken(text[start:end])
	// A value that is assigned to the keyword starts within this many bytes.
	const gap = 72
	for i := end; f.loose && i < min(at+gap, len(text)); i++ {
		from := i
		if i = tokenBytes.end(text, i, longestToken); mayBeToken(text[from:i]) && hasRandomPart(text[from:i]) {
			worthTrying, end = true, i
		}
	}
	if !worthTrying {
		return windows
	}
	return append(windows, window{f, start, end})
}

// hasRandomPart reports whether text, or its end after a prefix of words, is generated or a long number.
func hasRandomPart(text string) bool {
	text = strings.TrimRightFunc(text, func(r rune) bool { return r > 'z' || !alnumBytes[r] })
	tail := text[max(len(text)-shortestToken, 0):]
	return looksRandom(text) || looksRandom(tail) || strings.Trim(tail, digits) == ""
}

// mayBeToken rules out most identifiers: they have no digit, few capitals and short words.
func mayBeToken(text string) bool {
	if len(text) < shortestToken {
		return false
	}
	humps, letters := 0, 0
	for i := range len(text) {
		if letters++; !isLetter(text[i]) {
			letters = 0
		} else if isUpper(text[i]) && isLower(byteAt(text, i-1)) {
			humps++
		}
		if isDigit(text[i]) || humps > 2 || letters > shortestToken {
			return true
		}
	}
	return false
}

// appendFormats runs each format's pattern once over the union of its windows.
func appendFormats(matches []Match, text string, windows []window) []Match {
	slices.SortFunc(windows, func(a, b window) int { return cmp.Or(a.format.order-b.format.order, a.start-b.start) })
	for i := 0; i < len(windows); {
		w := windows[i]
		for i++; i < len(windows) && windows[i].format == w.format && windows[i].start <= w.end; i++ {
			w.end = max(w.end, windows[i].end)
		}
		w.format.compile()
		for _, groups := range w.format.compiled.FindAllStringSubmatchIndex(text[w.start:w.end], -1) {
			start, end := w.format.credentialIn(groups)
			if match, ok := w.format.accept(text, w.start+start, w.start+end); ok {
				matches = append(matches, match)
			}
		}
	}
	return matches
}

func (f *format) credentialIn(groups []int) (start, end int) {
	if f.group > 0 {
		return groups[2*f.group], groups[2*f.group+1]
	}
	for i := 2; i < len(groups) && f.group != wholeMatch; i += 2 {
		if groups[i] < groups[i+1] {
			return groups[i], groups[i+1]
		}
	}
	return groups[0], groups[1]
}

var tailBytes = setOf(alphanumeric + "_-")

func (f *format) accept(text string, start, end int) (Match, bool) {
	if f.paired {
		start += strings.IndexByte(text[start:end], ':') + 1
		start = end - len(strings.TrimLeft(text[start:end], " \t\r\n|>"))
	}
	if !f.exact {
		start = end - len(strings.TrimLeft(text[start:end], quotes))
		end = start + len(strings.TrimRight(text[start:end], quotes))
	}
	value := text[start:end]
	if entropy(value) <= f.entropy {
		return Match{}, false
	}
	match := Match{Kind: Credential, Detector: f.id, Start: start, End: end}
	if f.exact {
		return match, true
	}
	// Vendors lengthen their tokens, and no tail may survive redaction.
	match.End = tailBytes.end(text, end, 256)
	switch {
	case IsPlaceholder(text[start:match.End]) || insideBlob(text, start, end):
		return Match{}, false
	case f.loose:
		match.vagueness = byPosition
		return match, hasRandomPart(value)
	default:
		return match, f.reach == 0 || !isDummy(value)
	}
}

// insideBlob reports whether a match is a chance part of longer base64 data.
func insideBlob(text string, start, end int) bool {
	const enough = 24
	around := text[base64Bytes.start(text, start, enough):start] + text[end:base64Bytes.end(text, end, enough)]
	return len(around) >= enough && base64Bytes.all(text[start:end]) && looksRandom(around)
}
