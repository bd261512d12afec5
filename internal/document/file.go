// Package document reads JSON, JSON Lines, YAML and Markdown front matter into
// one compact tree that keeps numbers exact and remembers where each value
// stood. It gives the values no meaning.
package document

import (
	"bytes"
	"path"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/smokegate/smokegate/internal/config"
	"github.com/smokegate/smokegate/internal/report"
)

// Format is the syntax of a file.
type Format uint8

// The formats. Text holds no documents; Markdown holds its front matter.
const (
	Text Format = iota
	JSON
	JSONLines
	YAML
	Markdown
)

// FormatOf returns the format that a file's suffix stands for.
func FormatOf(name string) Format {
	switch strings.ToLower(path.Ext(name)) {
	case ".json", ".sarif":
		return JSON
	case ".jsonl", ".ndjson":
		return JSONLines
	case ".yaml", ".yml":
		return YAML
	case ".md", ".markdown":
		return Markdown
	default:
		return Text
	}
}

// Decode returns data as UTF-8 text, following its byte order mark if it has
// one. The text may share data's memory, so data must not change afterwards.
func Decode(data []byte) string {
	// Only a mark starts with one of these bytes; all other files skip a copy.
	if len(data) > 0 && bytes.IndexByte([]byte{0xEF, 0xFE, 0xFF}, data[0]) >= 0 {
		// The decoders replace what is invalid and never fail.
		data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	return unsafe.String(unsafe.SliceData(data), len(data))
}

// File is a text and the documents in it. Once built it is safe for concurrent use.
type File struct {
	Name      string
	Text      string
	Documents []Value

	nodes []node
	// decoded holds the scalars that are not a plain slice of Text.
	decoded []string

	// The rest is worked out on demand, since most files never need it.
	mutex      sync.Mutex
	lineStarts []int
	lastPlace  place
	elements   map[int32][]int32
	members    map[int32]map[string]int32
}

type place struct{ offset, line, column int }

// Parse reads the documents in text. It always returns a File, which after an
// error holds the documents that were whole. The error holds *report.Problem
// values, and is ErrLimit if a limit was passed.
func Parse(name, text string, format Format, limits config.Limits) (*File, error) {
	file := &File{Name: name, Text: text}
	builder := &Builder{file: file, limits: limits}
	switch format {
	case JSON:
		return file, parseJSON(builder)
	case JSONLines:
		return file, parseJSONLines(builder)
	case YAML:
		return file, parseYAML(builder, text)
	case Markdown:
		return file, parseYAML(builder, FrontMatter(text))
	default:
		return file, nil
	}
}

// FrontMatter returns the YAML that opens a Markdown text, with its first
// delimiter so that positions hold, or "" if there is none.
func FrontMatter(text string) string {
	end := 0
	for line := range strings.Lines(text) {
		switch delimiter := strings.TrimRight(line, " \t\r\n"); {
		case end == 0 && delimiter != "---":
			return ""
		case end > 0 && (delimiter == "---" || delimiter == "..."):
			return text[:end]
		}
		end += len(line)
	}
	return ""
}

// Position returns the line and column of a byte offset. Both count from 1, the
// column in characters.
func (f *File) Position(offset int) (line, column int) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.lineStarts == nil {
		f.lineStarts = make([]int, 1, strings.Count(f.Text, "\n")+2)
		for text := range strings.Lines(f.Text) {
			if strings.HasSuffix(text, "\n") {
				f.lineStarts = append(f.lineStarts, f.lineStarts[len(f.lineStarts)-1]+len(text))
			}
		}
	}
	offset = min(offset, len(f.Text))
	line = sort.SearchInts(f.lineStarts, offset+1)
	// Counting on from the last place keeps ascending calls linear on one long line.
	from := place{offset: f.lineStarts[line-1], line: line, column: 1}
	if f.lastPlace.line == line && f.lastPlace.offset <= offset {
		from = f.lastPlace
	}
	f.lastPlace = place{offset, line, from.column + utf8.RuneCountInString(f.Text[from.offset:offset])}
	return line, f.lastPlace.column
}

func (f *File) problem(offset int, message, hint string) *report.Problem {
	line, column := f.Position(offset)
	return &report.Problem{File: f.Name, Line: line, Column: column, Message: message, Hint: hint}
}
