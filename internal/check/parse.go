package check

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"github.com/smokegate/smokegate/internal/document"
	"github.com/smokegate/smokegate/internal/loopx"
	"github.com/smokegate/smokegate/internal/policy"
	"github.com/smokegate/smokegate/internal/report"
)

const tagField = "schema_version"

// admit decodes an input, or records why it has no text to check. Programs and
// other binary files are scanned like text, since the strings in them leak alike.
func (c *Checker) admit(input Input, result *Result) (text string, ok bool) {
	if len(input.Data) > c.config.Limits.FileBytes() {
		result.addError(input.Name, c.config.Limits.TooLarge(input.Name))
		return "", false
	}
	text = document.Decode(input.Data)
	head := text[:min(len(text), 512)]
	if strings.IndexByte(head, 0) < 0 {
		return text, true
	}
	if looksWide(head) {
		result.Problems = append(result.Problems, report.Problem{
			File: input.Name, Message: "looks like UTF-16 with no byte order mark, or UTF-32", Hint: "save it as UTF-8",
		})
		return "", false
	}
	// A name that promises a document is never let off by its first bytes.
	kind := http.DetectContentType([]byte(head))
	if kind == "application/octet-stream" || strings.HasPrefix(kind, "text/") || document.FormatOf(input.Name) != document.Text {
		return text, true
	}
	result.skip(input.Name, "encoded as "+kind+", in which no text can be seen")
	return "", false
}

// looksWide reports whether head is mostly printable characters set apart by NULs.
func looksWide(head string) bool {
	spaced := 0
	for i := 1; i < len(head); i++ {
		if before, c := head[i-1], head[i]; c == 0 && (before >= ' ' && before <= '~' || before == '\n') {
			spaced++
		}
	}
	// A fifth covers UTF-32; tables of small numbers in binary files have control bytes too.
	return spaced*5 >= len(head) && !strings.ContainsAny(head, "\x01\x02\x03\x04\x05\x06")
}

// Parse reads an input's documents, as Input does. The file is never nil.
func (c *Checker) Parse(input Input) (*document.File, error) {
	return c.parse(input, document.Decode(input.Data))
}

func (c *Checker) parse(input Input, text string) (*document.File, error) {
	format := document.FormatOf(input.Name)
	switch {
	case input.TextOnly:
		format = document.Text
	case input.Format != nil:
		format = *input.Format
	case format != document.Text:
	case opensJSON(text) && (input.Projection || input.Named || strings.Contains(text, tagField)):
		return c.parseJSONStream(input, text)
	case input.Projection, input.Named && (strings.HasPrefix(text, tagField+":") || strings.Contains(text, "\n"+tagField+":")) && opensYAML().MatchString(text):
		return c.parseOutput(input.Name, text)
	}
	return c.parseAs(input.Name, text, format)
}

func (c *Checker) parseAs(name, text string, format document.Format) (*document.File, error) {
	file, err := document.Parse(name, text, format, c.config.Limits)
	if format == document.Markdown {
		if opening, _, _ := strings.Cut(strings.TrimSpace(text), "\n\n"); strings.HasPrefix(opening, "---") && document.FrontMatter(text) == "" && hasTaggedLine(opening) {
			err = &report.Problem{File: name, Line: 1, Message: "front matter must open on the first line, and be closed", Hint: "put it between two lines of ---"}
		}
		loopx.StateRecords(file)
	}
	return file, err
}

// opensJSON tells JSON from texts that open with a bracket, such as logs and templates.
func opensJSON(text string) bool {
	text = strings.TrimSpace(text)
	if text == "" {
		return false
	}
	next := strings.TrimSpace(text[1:]) + " "
	return text[0] == '{' && strings.ContainsAny(next[:1], `"} `) || text[0] == '[' && strings.ContainsAny(next[:1], `{["] `)
}

// parseJSONStream reads one JSON value, or one on each line.
func (c *Checker) parseJSONStream(input Input, text string) (*document.File, error) {
	file, err := c.parseAs(input.Name, text, document.JSON)
	if err != nil && len(file.Documents) > 0 {
		if lines, linesErr := c.parseAs(input.Name, text, document.JSONLines); len(lines.Documents) > 0 {
			return lines, linesErr
		}
	}
	return file, err
}

var (
	opensYAML = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\A(?:[ \t]*(?:#.*|%.*|---.*)?\r?\n)*[ \t]*(?:-\s|[\[{]*[\pL\w"'./$@-][^:\n]*:\s)`)
	})
	taggedLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)(?:^|\r)[ \t]*` + tagField + `:[\s\xa0]|"` + tagField + `"\s*:`)
	})
	// dataLine matches a line that opens a JSON object, or sets a flag in YAML.
	dataLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\[?\{\s*"[^"\n]*"\s*:|^[a-z]+_\w+: (?:true|false)\r?$`)
	})
)

// parseOutput reads a program's output that does not open as JSON: as YAML if it
// is that, and otherwise as Markdown, which any text is.
func (c *Checker) parseOutput(name, text string) (*document.File, error) {
	var yamlErr error
	if opensYAML().MatchString(text) {
		file, err := c.parseAs(name, text, document.YAML)
		if err == nil {
			loopx.StateRecords(file)
			return file, nil
		}
		yamlErr = err
	}
	file, err := c.parseAs(name, text, document.Markdown)
	// Data behind a banner, or in broken YAML, must not pass as prose.
	_, body, _ := strings.Cut(text, "\n---")
	if len(file.Documents) == 0 {
		body = text
	}
	hidesData := !strings.Contains(body, "```") && (hasTaggedLine(body) || dataLine().MatchString(body))
	switch {
	case errors.Is(yamlErr, document.ErrLimit), yamlErr != nil && hidesData:
		return file, yamlErr
	case hidesData:
		return c.parseAs(name, text, document.JSON)
	case yamlErr != nil && len(file.Documents) == 0 && c.policies.JudgesDocuments() && !strings.ContainsAny(text[:1], "#-"):
		return file, yamlErr
	default:
		return file, err
	}
}

func hasTaggedLine(text string) bool {
	return strings.Contains(text, tagField) && taggedLine().MatchString(text)
}

// unparsed records a parse error: as a problem if rules were kept from their
// work, and otherwise as a fact for the rules to weigh.
func (c *Checker) unparsed(ctx context.Context, input Input, text string, err error, result *Result) []located {
	structured := document.FormatOf(input.Name) != document.Text
	mattered := input.Named || input.Projection || strings.Contains(text, tagField) || structured && c.policies.JudgesDocuments()
	if mattered || errors.Is(err, document.ErrLimit) {
		result.addError(input.Name, err)
		return nil
	}
	problem := report.ProblemsOf(err)[0]
	if !c.policies.Builtin() {
		result.skip(input.Name, problem.Message)
		return nil
	}
	fact := policy.Fact{Type: "smokegate_unparsed_v1", Value: map[string]any{
		"reason": problem.Message, "duplicate_key": errors.Is(err, document.ErrDuplicateKey),
	}}
	return c.judgeFact(ctx, fact, Place{File: input.Name, Line: max(problem.Line, 1), Column: problem.Column}, result)
}
