package pullrequest

import (
	"slices"
	"strings"
)

// maxHeadingBytes keeps paragraphs from being tried as pasted headings.
const maxHeadingBytes = 160

// section is a heading with the lines under it.
type section struct {
	heading line
	lines   []line
	// exact says that the heading is the title, alone or beside its translation or another title.
	exact bool
}

// findSections returns the sections that have each of titles, in order.
func findSections(lines []line, titles []string) map[string][]section {
	headed := make([]map[string]bool, len(lines))
	for i, each := range lines {
		headed[i] = titlesOf(each, titles)
	}
	found := map[string][]section{}
	for start, heading := range lines {
		for title, exact := range headed[start] {
			// The first two of a kind say all there is to say, and keep the work linear.
			if sameKind := slices.DeleteFunc(slices.Clone(found[title]), func(s section) bool { return s.exact != exact }); len(sameKind) == 2 {
				continue
			}
			end := start + 1
			for end < len(lines) && !ends(heading, lines[end], headed[end]) {
				end++
			}
			found[title] = append(found[title], section{heading: heading, lines: lines[start+1 : end], exact: exact})
		}
	}
	return found
}

// ends reports whether next, which stands for titles, closes the section that heading opened.
func ends(heading, next line, titles map[string]bool) bool {
	switch {
	case next.level > 0 && next.level <= heading.level:
		return true
	case next.level == 0 && heading.level > 0:
		// Under a Markdown heading, a bare word is text.
		return false
	}
	// A subheading that merely resembles a title belongs to the section.
	for _, exact := range titles {
		if exact {
			return true
		}
	}
	return false
}

// titlesOf returns the titles that a line stands for, each with whether it does so exactly.
func titlesOf(l line, titles []string) map[string]bool {
	if l.text == "" || l.bullet || l.box != "" || len(l.text) > maxHeadingBytes || l.level == 0 && l.cells != nil {
		return nil
	}
	parts := strings.FieldsFunc(l.text, func(r rune) bool { return strings.ContainsRune("/|&(（", r) })
	found := map[string]bool{}
	for _, title := range titles {
		equals := func(part string) bool { return slices.Equal(words(part), words(title)) }
		if equals(l.text) || slices.ContainsFunc(parts, equals) {
			found[title] = true
		}
	}
	for _, title := range titles {
		shortened := func(part string) bool { return within(words(part), words(title)) }
		// Pasted text marks no headings, so a line that is not one for sure may gain only a word or two.
		lengthened := within(words(title), words(l.text)) && (l.level > 0 || len(words(l.text)) <= len(words(title))+maxExtraWords)
		if !found[title] && (slices.ContainsFunc(parts, shortened) || lengthened) && (l.level > 0 || !strings.ContainsAny(l.text, ":.")) {
			found[title] = false
		}
	}
	return found
}

func exactOnes(sections []section) []section {
	return slices.DeleteFunc(slices.Clone(sections), func(s section) bool { return !s.exact })
}

// filled returns the lines that have text.
func (s section) filled() []line {
	return slices.DeleteFunc(slices.Clone(s.lines), func(l line) bool { return l.text == "" })
}
