package policy

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/smokegate/smokegate/internal/document"
	"github.com/smokegate/smokegate/internal/parallel"
	"github.com/smokegate/smokegate/internal/policy/view"
)

// Past these sizes the work on one file is shared among the cores.
const (
	largeDocumentValues = 20_000
	recordsPerTask      = 1024
)

// Subject is what is judged of one file.
type Subject struct {
	File      string
	Documents []document.Value
	Records   []Record
	Audience  Audience
}

// Judgement is what the rules said of a Subject.
type Judgement struct {
	Verdicts []Placed
	// Judged says that at least one rule was evaluated.
	Judged bool
	// TypesWithoutRules lists the record types that no rule is about.
	TypesWithoutRules []string
	// Notes holds what Options.Debug asked for. They are not redacted.
	Notes []string
}

// Placed is a verdict with the document or record that its path starts from.
type Placed struct {
	Verdict
	Origin document.Value
}

// Judge evaluates every rule that applies to subject. After an error the
// judgement still holds the verdicts of the rules that did run.
func (s *Set) Judge(ctx context.Context, subject Subject) (Judgement, error) {
	plans, err := s.plansFor(subject.Records)
	if err != nil {
		return Judgement{}, err
	}
	subject.Audience = cmp.Or(subject.Audience, Public)
	j := &judging{Set: s, ctx: ctx, subject: subject}
	var tasks []func(*outcome)
	if s.JudgesDocuments() && len(subject.Documents) > 0 {
		tasks = append(tasks, j.documents)
	}
	for from := 0; from < len(plans); from += recordsPerTask {
		to := min(from+recordsPerTask, len(plans))
		tasks = append(tasks, func(out *outcome) { j.records(out, subject.Records[from:to], plans[from:to]) })
	}
	all := gather(len(tasks), func(i int, out *outcome) { tasks[i](out) })
	for i, p := range plans {
		if recordType := subject.Records[i].Type; !p.specific && !IsOwnType(recordType) {
			all.TypesWithoutRules = append(all.TypesWithoutRules, recordType)
		}
	}
	slices.Sort(all.TypesWithoutRules)
	all.TypesWithoutRules = slices.Compact(all.TypesWithoutRules)
	return all.Judgement, all.err
}

// outcome is the part of a judgement that one core works on. It keeps its first error.
type outcome struct {
	Judgement
	err error
}

func (o *outcome) add(origin document.Value, verdicts []Verdict, err error) {
	o.Judged, o.err = true, cmp.Or(o.err, err)
	for _, verdict := range verdicts {
		o.Verdicts = append(o.Verdicts, Placed{verdict, origin})
	}
}

func (o *outcome) join(other *outcome) {
	o.Verdicts, o.Notes = append(o.Verdicts, other.Verdicts...), append(o.Notes, other.Notes...)
	o.Judged, o.err = o.Judged || other.Judged, cmp.Or(o.err, other.err)
}

// gather runs tasks in parallel and joins their outcomes in order.
func gather(tasks int, run func(int, *outcome)) *outcome {
	outcomes := make([]outcome, max(tasks, 1))
	parallel.Each(tasks, func(i int) { run(i, &outcomes[i]) })
	for i := 1; i < tasks; i++ {
		outcomes[0].join(&outcomes[i])
	}
	return &outcomes[0]
}

// judging is the state of one call of Judge.
type judging struct {
	*Set
	ctx     context.Context
	subject Subject
	// parents holds a func() *ast.Term for each parentKey, since many records share one parent.
	parents sync.Map
}

type parentKey struct {
	seen   *view.View
	parent document.Value
}

func (j *judging) documents(out *outcome) {
	judge := func(b *batch, root document.Value) {
		if len(b.checks) > 0 {
			j.run(out, b, root, b.reads().Input.Build(root))
		}
	}
	for _, root := range j.subject.Documents {
		if root.Kind() != document.Array || root.Len() == 0 {
			judge(j.user.documents, root)
			// A rule may object to an empty file, but its silence is no check.
			out.Judged = root.Kind() != document.Missing
			continue
		}
		ofList, ofElements := j.user.splitForLists()
		judge(ofList, root)
		for _, element := range root.Elements() {
			judge(ofElements, element)
		}
	}
}

func (j *judging) records(out *outcome, records []Record, plans []*plan) {
	var key []byte
	for i, record := range records {
		for _, m := range plans[i].memos {
			var fits, known bool
			var verdicts []Verdict
			var err error
			if key, fits = m.key(key[:0], record, plans[i].labels, j.subject.Audience); fits {
				verdicts, known = m.recall(key)
			}
			if !known {
				verdicts, err = j.ask(out, m.batch, record.Value, j.recordInput(m.reads().Input, record, plans[i]))
				if fits && err == nil {
					m.keep(key, verdicts)
				}
			}
			out.add(record.Value, verdicts, err)
		}
		for _, b := range plans[i].batches {
			j.run(out, b, record.Value, j.recordInput(b.reads().Input, record, plans[i]))
		}
	}
}

// run evaluates a batch in one query if it can. It goes check by check to use
// every core on a large input, to observe each, or so that one rule's error
// hides no other's verdicts.
func (j *judging) run(out *outcome, b *batch, origin document.Value, input *ast.Term) {
	if len(b.checks) == 1 || origin.Weight() < largeDocumentValues && !j.observed() {
		verdicts, err := j.ask(out, b, origin, input)
		if err == nil || len(b.checks) == 1 || errors.Is(err, ErrStopped) {
			out.add(origin, verdicts, err)
			return
		}
	}
	singles := b.each()
	out.join(gather(len(singles), func(i int, own *outcome) { j.run(own, singles[i], origin, input) }))
}

func (j *judging) ask(out *outcome, b *batch, origin document.Value, input *ast.Term) ([]Verdict, error) {
	if errors.Is(out.err, ErrStopped) {
		return nil, out.err
	}
	query := j.newQuery(b.checks[0].compiler, b.query, input, j.subject.File)
	watch := j.watch(query, b.checks[0], origin, input)
	answer, err := j.evaluate(j.ctx, query)
	var verdicts []Verdict
	if err == nil {
		verdicts, err = b.verdicts(answer)
	}
	out.Notes = append(out.Notes, watch.notes(verdicts)...)
	return verdicts, err
}

// recordInput builds what seen takes in of the input of a rule that names record types.
func (j *judging) recordInput(seen *view.View, record Record, p *plan) *ast.Term {
	members := make([][2]*ast.Term, 0, 7)
	add := func(name string, build func(*view.View) *ast.Term) {
		if part := seen.Field(name); part != nil {
			members = append(members, ast.Item(ast.InternedTerm(name), build(part)))
		}
	}
	add("type", func(*view.View) *ast.Term { return ast.StringTerm(record.Type) })
	add("audience", func(*view.View) *ast.Term { return ast.StringTerm(string(j.subject.Audience)) })
	add("pointer", func(*view.View) *ast.Term { return ast.StringTerm(record.Value.Pointer()) })
	add("record", func(part *view.View) *ast.Term { return part.Build(record.Value) })
	add("labels", func(*view.View) *ast.Term { return p.labels.Build(record.Value) })
	add("shape", func(part *view.View) *ast.Term { return part.BuildShape(record.Value) })
	if record.Parent.Kind() != document.Missing {
		add("parent", func(part *view.View) *ast.Term {
			build := sync.OnceValue(func() *ast.Term { return part.Build(record.Parent) })
			shared, _ := j.parents.LoadOrStore(parentKey{part, record.Parent}, build)
			return shared.(func() *ast.Term)()
		})
	}
	return ast.ObjectTerm(members...)
}
