package check

import (
	"cmp"
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/smokegate/smokegate/internal/document"
	"github.com/smokegate/smokegate/internal/loopx"
)

// opensJSON tells JSON from texts that open with a bracket, such as logs and templates.
func opensJSON(text string) bool {
	text = strings.TrimSpace(text)
	if text == "" {
		return false
	}
	next := cmp.Or(strings.TrimSpace(text[1:]), " ")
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

// isTaggedYAML reports whether text opens like YAML and has a tag at its top level.
func isTaggedYAML(text string) bool {
	return (strings.HasPrefix(text, tagField+":") || strings.Contains(text, "\n"+tagField+":")) && opensYAML().MatchString(text)
}
