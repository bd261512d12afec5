package policy

import (
	"strconv"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/smokegate/smokegate/internal/policy/view"
)

// batch is some checks of one compiler, evaluated by one query so that they
// share its input and the helper rules that they have in common.
type batch struct {
	checks []*check
	query  ast.Body
	// outputs holds, for each check, the variables of its results and exceptions.
	outputs [][]ast.Var
	reads   func() view.Reads
}

func newBatch(checks ...*check) *batch {
	b := &batch{checks: checks, outputs: make([][]ast.Var, len(checks))}
	for i, c := range checks {
		for _, ref := range c.refs() {
			output := ast.Var("out" + strconv.Itoa(len(b.query)))
			b.query.Append(ast.Equality.Expr(ast.NewTerm(output), alwaysDefined(c.compiler, ref)))
			b.outputs[i] = append(b.outputs[i], output)
		}
	}
	b.reads = sync.OnceValue(func() view.Reads {
		all := view.Reads{Input: &view.View{}}
		for _, c := range checks {
			all.Input.Add(c.reads().Input)
			all.File = all.File || c.reads().File
		}
		all.Input.Settle()
		return all
	})
	return b
}

// alwaysDefined returns a term for the set of ref's members. A rule written with
// := can be undefined, which would take every other result of the query with it.
func alwaysDefined(compiler *ast.Compiler, ref ast.Ref) *ast.Term {
	if compiler.GetRulesExact(ref)[0].Head.RuleKind() == ast.MultiValue {
		return ast.NewTerm(ref)
	}
	member := ast.VarTerm("member")
	return ast.SetComprehensionTerm(member, ast.NewBody(ast.Equality.Expr(member, ast.NewTerm(ref.Append(ast.VarTerm("key"))))))
}

// each returns a batch for each check of b.
func (b *batch) each() []*batch {
	singles := make([]*batch, len(b.checks))
	for i, c := range b.checks {
		singles[i] = newBatch(c)
	}
	return singles
}

// verdicts reads the answer to the batch's query.
func (b *batch) verdicts(answer map[ast.Var]*ast.Term) ([]Verdict, error) {
	var all []Verdict
	for i, c := range b.checks {
		results := answer[b.outputs[i][0]].Value.(ast.Set)
		if results.Len() == 0 {
			continue
		}
		var exceptions *ast.Term
		if c.exceptions != nil {
			exceptions = answer[b.outputs[i][1]]
		}
		verdicts, err := c.verdicts(results, exceptions)
		if err != nil {
			return nil, err
		}
		all = append(all, verdicts...)
	}
	return all, nil
}
