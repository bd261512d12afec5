package script

import (
	"errors"
	"strings"

	"github.com/smokegate/smokegate/internal/report"
)

// step is one command line, split as testscript splits it but not yet expanded.
type step struct {
	line       int
	text       string
	conditions []word
	negated    bool
	command    string
	args       []word
}

// word is one argument of a step.
type word struct {
	written string
	// value is the word without its quotes, which is all of it unless it is variable.
	value    string
	variable bool
}

// parseStep returns nil for a line that has no command.
func parseStep(line int, text string) (*step, error) {
	words, err := splitWords(text)
	if err != nil || len(words) == 0 {
		return nil, err
	}
	s := &step{line: line, text: strings.TrimSpace(text)}
	for len(words) > 0 && strings.HasPrefix(words[0].value, "[") && strings.HasSuffix(words[0].value, "]") {
		s.conditions, words = append(s.conditions, words[0]), words[1:]
	}
	if len(words) > 0 && words[0].value == "!" {
		s.negated, words = true, words[1:]
	}
	if len(words) == 0 {
		return nil, errors.New("missing command after a condition or !")
	}
	if words[0].variable {
		// It could expand to testscript's own exec, which contains nothing.
		return nil, &report.Problem{Message: "a command's name cannot come from a variable", Hint: "to run a program, write: exec " + words[0].written}
	}
	s.command, s.args = words[0].value, words[1:]
	return s, nil
}

func (s *step) literalArgs() (values []string, literal bool) {
	literal = true
	for _, arg := range s.args {
		values = append(values, arg.value)
		literal = literal && !arg.variable
	}
	return values, literal
}

// splitWords splits at blanks up to a "#". Single quotes keep text together and
// unexpanded; inside them, two stand for one.
func splitWords(text string) ([]word, error) {
	var words []word
	for {
		text = strings.TrimLeft(text, " \t\r")
		if text == "" || text[0] == '#' {
			return words, nil
		}
		next, err := firstWord(text)
		if err != nil {
			return nil, err
		}
		words, text = append(words, next), text[len(next.written):]
	}
}

func firstWord(text string) (word, error) {
	var value strings.Builder
	quoted, variable, end := false, false, 0
	for ; end < len(text) && (quoted || strings.IndexByte(" \t\r#", text[end]) < 0); end++ {
		switch c := text[end]; {
		case quoted && strings.HasPrefix(text[end:], "''"):
			value.WriteByte(c)
			end++
		case c == '\'':
			quoted = !quoted
		default:
			value.WriteByte(c)
			variable = variable || c == '$' && !quoted
		}
	}
	if quoted {
		return word{}, &report.Problem{Message: "unterminated quoted argument", Hint: "inside quotes, write '' for one quote"}
	}
	return word{written: text[:end], value: value.String(), variable: variable}, nil
}
