package pullrequest

import (
	"slices"
	"strings"

	"github.com/smokegate/smokegate/internal/config"
)

// entry is one "label: value" of the body.
type entry struct {
	label []string
	value string
	line  int
}

// readEntries finds the entries that open a line, and those that follow on the
// same line under one of labels.
func readEntries(lines []line, labels []string) []entry {
	var entries []entry
	for i, l := range lines {
		pieces := strings.Split(strings.ReplaceAll(l.text, "：", ":"), ":")
		if len(pieces) < 2 || strings.HasPrefix(l.text, "|") {
			continue
		}
		current := entry{label: words(pieces[0]), line: l.number}
		var value []string
		for n, piece := range pieces[1:] {
			before, label := cutLastClause(piece)
			if n+2 < len(pieces) && before != "" && slices.ContainsFunc(labels, entry{label: words(label)}.is) {
				entries = append(entries, current.with(append(value, before)))
				current, value = entry{label: words(label), line: l.number}, nil
			} else {
				value = append(value, piece)
			}
		}
		if current = current.with(value); current.value == "" {
			current.value = continuation(l, lines[i+1:])
		}
		entries = append(entries, current)
	}
	return entries
}

func (e entry) with(pieces []string) entry {
	e.value = strings.TrimSpace(strings.Join(pieces, ":"))
	return e
}

func cutLastClause(text string) (before, clause string) {
	end := strings.LastIndexAny(text, ".,;|·—。，；\t")
	if end < 0 {
		return "", text
	}
	return text[:end], text[end:]
}

// continuation joins the values that are listed under a label instead of after it.
func continuation(label line, rest []line) string {
	var values []string
	for _, l := range rest {
		if l.text == "" || l.indent <= label.indent || strings.ContainsAny(l.text, ":：") {
			break
		}
		if l.box != " " {
			values = append(values, l.text)
		}
	}
	return strings.Join(values, ", ")
}

// maxExtraWords is how many words a label or a title may gain and still be the same.
const maxExtraWords = 2

func (e entry) is(label string) bool {
	wanted := words(label)
	return within(wanted, e.label) && e.label[0] == wanted[0] && len(e.label) <= len(wanted)+maxExtraWords
}

// findEntries returns the entries with label. Failing that it returns one that
// has been renamed: its label shares a word with label, and its value fits.
func findEntries(entries []entry, label string, fits func(value string) bool) (found []entry, renamed bool) {
	found = slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return !e.is(label) })
	wanted := words(label)
	// Beside the label itself, a longer one with some other kind of value is about something else.
	if slices.ContainsFunc(found, func(e entry) bool { return len(e.label) == len(wanted) }) {
		found = slices.DeleteFunc(found, func(e entry) bool { return len(e.label) > len(wanted) && !fits(e.value) })
	}
	if len(found) > 0 {
		return found, false
	}
	for _, word := range wanted {
		for _, e := range entries {
			if len(e.label) <= len(wanted)+1 && slices.Contains(e.label, word) && fits(e.value) {
				return []entry{e}, true
			}
		}
	}
	return nil, false
}

// maxTermWords tells a value that is not allowed from a remark that follows the values.
const maxTermWords = 2

// terms returns the values that text gives for field, without the remarks
// around them. An allowed value is spelt as the field spells it.
func terms(text string, field config.Field) []string {
	text = patterns().remark.ReplaceAllString(strings.ToLower(text), "")
	if slices.Contains(field.Values, "none") {
		text = strings.ReplaceAll(text, "n/a", "none")
	} else {
		text = strings.ReplaceAll(text, "n/a", "not_applicable")
	}
	found := []string{}
	for _, piece := range patterns().separator.Split(text, -1) {
		tokens := slices.DeleteFunc(strings.Fields(piece), func(token string) bool { return !strings.ContainsFunc(token, isWordRune) })
		value, rest := leadingValue(tokens, field.Values)
		switch first := len(found) == 0; {
		case len(tokens) == 0:
		case value != "" && (first || field.Several || rest == 0):
			found = append(found, value)
		case !first && slices.Contains(field.Alone, found[0]) && tokens[len(tokens)-1] == "only":
			// As in "none; docs only", this gives the reason.
			return found
		case first || field.Several && len(tokens) <= maxTermWords:
			found = append(found, strings.Join(tokens, " "))
		default:
			return found
		}
	}
	return found
}

// leadingValue returns the longest of values that tokens open with, and the number of tokens after it.
func leadingValue(tokens, values []string) (found string, rest int) {
	for _, value := range values {
		wanted := splitWords(value)
		for n := 1; n <= min(len(tokens), len(wanted)); n++ {
			if len(value) > len(found) && slices.Equal(splitWords(strings.Join(tokens[:n], " ")), wanted) {
				found, rest = value, len(tokens)-n
			}
		}
	}
	return found, rest
}
