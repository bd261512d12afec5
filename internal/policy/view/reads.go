package view

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// maxCalls bounds the function bodies followed for one rule, since each call
// is followed anew. Past it the whole input counts as read.
const maxCalls = 2000

// Reads is what an evaluation can depend on.
type Reads struct {
	Input *View
	// File says that data.conftest, which names the file, may be read.
	File bool
}

// Of returns what the documents at refs can read. It errs on the side of more:
// any use of a value that it does not understand reads all of that value.
func Of(compiler *ast.Compiler, refs ...ast.Ref) Reads {
	a := &analysis{compiler: compiler, reads: Reads{Input: &View{}}, visited: map[*ast.Rule]bool{}}
	for _, ref := range refs {
		a.visitRules(ref)
	}
	a.reads.Input.Settle()
	return a.reads
}

type analysis struct {
	compiler *ast.Compiler
	reads    Reads
	visited  map[*ast.Rule]bool
	calls    int
}

// scope follows one rule's variables in the order in which they are bound.
type scope struct {
	*analysis
	// bound holds every variable seen so far: the part of the input that it
	// stands for, or nil if it is anything else.
	bound map[ast.Var]*View
}

func (a *analysis) visitRules(ref ast.Ref) {
	if len(ref) < 2 || !ref[1].IsGround() || ref[1].Value.Compare(ast.String("conftest")) == 0 {
		a.reads.File = true
	}
	for _, rule := range a.compiler.GetRulesDynamicWithOpts(ref, ast.RulesOptions{IncludeHiddenModules: true}) {
		if !a.visited[rule] {
			a.visited[rule] = true
			a.visitRule(rule, nil)
		}
	}
}

// visitRule follows a rule, or a function called with the given parts of the input.
func (a *analysis) visitRule(rule *ast.Rule, arguments []*View) {
	for ; rule != nil; rule = rule.Else {
		s := &scope{a, map[ast.Var]*View{ast.InputRootDocument.Value.(ast.Var): a.reads.Input}}
		for i, parameter := range rule.Head.Args {
			var argument *View
			if i < len(arguments) {
				argument = arguments[i]
			}
			s.bind(parameter, argument)
		}
		s.body(rule.Body)
		s.use(rule.Head.Key, rule.Head.Value)
		s.use(rule.Head.Ref()[1:]...)
	}
}

// bind unifies term with part. Only a fresh variable merely names the part;
// anything else compares with it.
func (s *scope) bind(term *ast.Term, part *View) {
	if s.fresh(term) {
		s.bound[term.Value.(ast.Var)] = part
		return
	}
	s.use(term)
	if part != nil {
		part.whole = true
	}
}

func (s *scope) fresh(term *ast.Term) bool {
	name, isVar := term.Value.(ast.Var)
	_, seen := s.bound[name]
	return isVar && !seen
}

// use reads terms whole.
func (s *scope) use(terms ...*ast.Term) {
	for _, term := range terms {
		if part := s.resolve(term); part != nil {
			part.whole = true
		}
	}
}

// resolve returns the part of the input that term stands for, or nil if it is
// anything else. It notes the reads within term, but leaves that part to the caller.
func (s *scope) resolve(term *ast.Term) *View {
	if term == nil {
		return nil
	}
	switch value := term.Value.(type) {
	case ast.String, ast.Number, ast.Boolean, ast.Null:
	case ast.Var:
		if s.fresh(term) {
			s.bound[value] = nil
		}
		return s.bound[value]
	case ast.Ref:
		return s.follow(value)
	case *ast.Array:
		value.Foreach(func(element *ast.Term) { s.use(element) })
	case ast.Set:
		s.use(value.Slice()...)
	case ast.Object:
		value.Foreach(func(key, member *ast.Term) { s.use(key, member) })
	case *ast.ArrayComprehension:
		s.body(value.Body)
		s.use(value.Term)
	case *ast.SetComprehension:
		s.body(value.Body)
		s.use(value.Term)
	case *ast.ObjectComprehension:
		s.body(value.Body)
		s.use(value.Key, value.Value)
	default:
		s.giveUp()
	}
	return nil
}

func (s *scope) follow(ref ast.Ref) *View {
	if ref[0].Equal(ast.DefaultRootDocument) {
		s.visitRules(ref)
	}
	part := s.resolve(ref[0])
	for _, step := range ref[1:] {
		part = s.step(part, step)
	}
	return part
}

func (s *scope) step(part *View, key *ast.Term) *View {
	s.use(key)
	if part == nil {
		return nil
	}
	if name, constant := key.Value.(ast.String); constant {
		return part.seeField(string(name))
	}
	return part.seeEach()
}

func (s *scope) giveUp() {
	s.reads.Input.whole, s.reads.File = true, true
}

func (s *scope) body(body ast.Body) {
	for _, expr := range body {
		if len(expr.With) > 0 {
			s.giveUp()
		}
		switch terms := expr.Terms.(type) {
		case *ast.Term:
			s.resolve(terms)
		case []*ast.Term:
			s.call(expr.Operator(), terms[1:])
		case *ast.Not:
			s.body(terms.Body)
		case *ast.Every:
			member := s.resolve(terms.Domain)
			if member != nil {
				member = member.seeEach()
			}
			s.use(terms.Key)
			s.bind(terms.Value, member)
			s.body(terms.Body)
		default:
			s.giveUp()
		}
	}
}

// typeTests are the builtins that see only the type of a container.
var typeTests = []string{"is_array", "is_boolean", "is_null", "is_number", "is_object", "is_set", "is_string", "type_name"}

func (s *scope) call(operator ast.Ref, operands []*ast.Term) {
	switch name := operator.String(); {
	case name == ast.Equality.Name && s.fresh(operands[1]):
		s.bind(operands[1], s.resolve(operands[0]))
	case name == ast.Equality.Name:
		s.bind(operands[0], s.resolve(operands[1]))
	case slices.Contains(typeTests, name):
		s.resolve(operands[0])
		s.use(operands[1:]...)
	case name == ast.Count.Name:
		if counted := s.resolve(operands[0]); counted != nil {
			counted.seeEach()
		}
		s.use(operands[1:]...)
	case name == ast.ObjectGet.Name && len(operands) == 4 && ast.ValueName(operands[1].Value) == "string":
		member := s.step(s.resolve(operands[0]), operands[1])
		s.use(operands[2])
		s.bind(operands[3], member)
	case operator[0].Equal(ast.DefaultRootDocument):
		s.callFunction(operator, operands)
	default:
		s.use(operands...)
	}
}

func (s *scope) callFunction(operator ast.Ref, operands []*ast.Term) {
	rules := s.compiler.GetRulesExact(operator)
	if s.calls += len(rules); len(rules) == 0 || s.calls > maxCalls {
		s.giveUp()
		return
	}
	arguments := make([]*View, len(rules[0].Head.Args))
	for i := range arguments {
		arguments[i] = s.resolve(operands[i])
	}
	for _, rule := range rules {
		s.visitRule(rule, arguments)
	}
	s.use(operands[len(arguments):]...)
}
