package policy

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/smokegate/smokegate/internal/document"
	"github.com/smokegate/smokegate/internal/policy/sandbox"
	"github.com/smokegate/smokegate/internal/policy/view"
)

// Fact is something that Go found, for Rego to decide on. Rules get it as a
// record of its Type. Value must marshal to a JSON object.
type Fact struct {
	Type     string
	Value    any
	Audience Audience
}

// JudgeFact returns the verdicts of the rules that name the fact's type.
func (s *Set) JudgeFact(ctx context.Context, fact Fact) ([]Verdict, error) {
	value, err := s.asDocument(fact.Value)
	if err != nil {
		return nil, err
	}
	judgement, err := s.Judge(ctx, Subject{Records: []Record{{Type: fact.Type, Value: value}}, Audience: fact.Audience})
	var verdicts []Verdict
	for _, placed := range judgement.Verdicts {
		verdicts = append(verdicts, placed.Verdict)
	}
	return verdicts, err
}

// CombinedName stands for a file in what JudgeCombined says, as it does in conftest.
const CombinedName = "Combined"

// CombinedEntries returns what a file adds to the list that JudgeCombined judges.
// As in conftest, a file that holds one list adds its elements.
func CombinedEntries(file *document.File) []document.Value {
	if len(file.Documents) != 1 || file.Documents[0].Kind() != document.Array {
		return file.Documents
	}
	elements := make([]document.Value, 0, file.Documents[0].Len())
	for _, element := range file.Documents[0].Elements() {
		elements = append(elements, element)
	}
	return elements
}

// JudgeCombined evaluates the user's whole-document rules once, on a list of
// {path, contents} with an entry for each document of each file.
func (s *Set) JudgeCombined(ctx context.Context, files []*document.File) (Judgement, error) {
	entries := []any{}
	for _, file := range files {
		for _, root := range CombinedEntries(file) {
			entries = append(entries, map[string]any{"path": file.Name, "contents": root.Native()})
		}
	}
	if len(entries) == 0 {
		return Judgement{}, nil
	}
	combined, err := s.asDocument(entries)
	if err != nil {
		return Judgement{}, err
	}
	return s.Judge(ctx, Subject{File: CombinedName, Documents: []document.Value{combined}})
}

// asDocument returns a Go value as a document; one that already is, as it is.
func (s *Set) asDocument(value any) (document.Value, error) {
	if parsed, ok := value.(document.Value); ok {
		return parsed, nil
	}
	data, err := json.Marshal(value)
	if err != nil {
		return document.Value{}, err
	}
	file, err := document.Parse("", document.Decode(data), document.JSON, defaultLimits)
	if err != nil {
		return document.Value{}, err
	}
	return file.Documents[0], nil
}

// preparedQuery is a document of the built-in helpers, ready to evaluate.
type preparedQuery struct {
	compiler *ast.Compiler
	body     ast.Body
	seen     *view.View
}

// Query evaluates a document of the built-in helpers, such as
// data.smokegate.gates.readers. input is a Record, which is given as rules get
// it, a document.Value, or any value that marshals to JSON. The result is as
// encoding/json would decode it, with json.Number for numbers; an undefined one
// is an error.
func (s *Set) Query(ctx context.Context, path string, input any) (any, error) {
	prepare, _ := s.queries.LoadOrStore(path, sync.OnceValues(func() (*preparedQuery, error) { return s.prepare(path) }))
	query, err := prepare.(func() (*preparedQuery, error))()
	if err != nil {
		return nil, err
	}
	term, err := s.queryInput(query.seen, input)
	if err != nil {
		return nil, err
	}
	answer, err := s.evaluate(ctx, s.newQuery(query.compiler, query.body, term, ""))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return ast.JSON(answer["out"].Value)
}

func (s *Set) queryInput(seen *view.View, input any) (*ast.Term, error) {
	if record, ok := input.(Record); ok {
		return (&judging{Set: s}).recordInput(seen, record, &plan{}), nil
	}
	value, err := s.asDocument(input)
	if err != nil {
		return nil, err
	}
	return seen.Build(value), nil
}

func (s *Set) prepare(path string) (*preparedQuery, error) {
	ref, err := ast.ParseRef(path)
	if err != nil {
		return nil, err
	}
	compiler, err := s.compileBuiltin(s.options.Helpers([]sandbox.Source{{Text: path}}))
	if err != nil {
		return nil, err
	}
	body := ast.NewBody(ast.Equality.Expr(ast.VarTerm("out"), ast.NewTerm(ref)))
	return &preparedQuery{compiler, body, view.Of(compiler, ref).Input}, nil
}
