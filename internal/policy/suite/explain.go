package suite

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

const casesShown = 10

// explain evaluates a failed test again, and returns the line of the expression
// that did not hold, and that expression with its values.
func (s *Suite) explain(ctx context.Context, t *test) (line int, detail string) {
	witness := &witness{rule: t.rule, attempts: []attempt{{}}}
	outcome, _ := s.evaluate(ctx, s.query(t, t.part.compiler).WithQueryTracer(tracer(witness.see)), s.Timeout)

	failed := witness.attempts
	if len(failed) > 1 {
		failed = slices.DeleteFunc(failed[1:], func(a attempt) bool { return caseHolds(outcome, a.name) })
	}
	var text strings.Builder
	for _, a := range failed[:min(len(failed), casesShown)] {
		if a.name != nil {
			fmt.Fprintf(&text, "case %s\n", strings.Trim(a.name.String(), "[]"))
		}
		text.WriteString(a.failure)
	}
	if len(failed) > casesShown {
		fmt.Fprintf(&text, "and %d more cases\n", len(failed)-casesShown)
	}
	if len(failed) > 0 && failed[0].line > 0 {
		return failed[0].line, text.String()
	}
	return t.rule.Location.Row, text.String()
}

// witness follows the evaluation of a test rule.
type witness struct {
	rule *ast.Rule
	// attempts holds the test as a whole, then each of its cases.
	attempts []attempt
}

type attempt struct {
	name    *ast.Array
	line    int
	failure string
	// progress is the index in the rule's body at which the failure was seen.
	progress int
}

func (w *witness) see(event topdown.Event) {
	if name := caseStarted(event); name != nil {
		w.attempts = append(w.attempts, attempt{name: name})
		return
	}
	expr, isExpr := event.Node.(*ast.Expr)
	if event.Op != topdown.FailOp || !isExpr {
		return
	}
	index, ours := w.step(expr)
	// Backtracking fails earlier expressions too; the furthest one is the cause.
	if current := &w.attempts[len(w.attempts)-1]; ours && index >= current.progress {
		source := expr.BaseCogeneratedExpr()
		current.line, current.progress = source.Location.Row, index
		current.failure = string(source.Location.Text) + "\n" + values(event, expr)
	}
}

// step returns the index in the test's body of expr, or of the every that holds it.
func (w *witness) step(expr *ast.Expr) (index int, ours bool) {
	var find func(ast.Body) int
	find = func(body ast.Body) int {
		return slices.IndexFunc(body, func(candidate *ast.Expr) bool {
			if every, ok := candidate.Terms.(*ast.Every); ok {
				return find(every.Body) >= 0
			}
			return candidate == expr
		})
	}
	index = find(w.rule.Body)
	return index, index >= 0
}

// values lists what the variables of a failed expression stood for. The compiler
// gives each variable that it generates the location of the term that it replaces.
func values(event topdown.Event, failed *ast.Expr) string {
	var lines []string
	for _, expr := range append([]*ast.Expr{failed}, failed.CogeneratedExprs()...) {
		ast.WalkTerms(expr, func(term *ast.Term) bool {
			if _, isVar := term.Value.(ast.Var); !isVar || term.Location == nil {
				return ast.IsComprehension(term.Value)
			}
			value := event.Plug(term)
			line := fmt.Sprintf("  %s is %v\n", strings.Join(strings.Fields(string(term.Location.Text)), " "), value)
			if value.IsGround() && !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
			return false
		})
	}
	return strings.Join(lines, "")
}
