package policy

import (
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/smokegate/smokegate/internal/policy/view"
)

// plan is how the records of one type are judged.
type plan struct {
	// memos hold the checks that see so little of a record that answers repeat.
	memos   []*memo
	batches []*batch
	// specific says that a rule is about this type, and not about every record.
	specific bool
}

// plansFor returns the plan for each record, and compiles the rules that new types need.
func (s *Set) plansFor(records []Record) ([]*plan, error) {
	plans := make([]*plan, len(records))
	for i, record := range records {
		if i > 0 && record.Type == records[i-1].Type {
			plans[i] = plans[i-1]
			continue
		}
		known, ok := s.plans.Load(record.Type)
		if !ok {
			if err := s.addPlans(records[i:]); err != nil {
				return nil, err
			}
			known, _ = s.plans.Load(record.Type)
		}
		plans[i] = known.(*plan)
	}
	return plans, nil
}

// addPlans plans all new types at once, so that their rules share one compilation.
func (s *Set) addPlans(records []Record) error {
	s.planning.Lock()
	defer s.planning.Unlock()
	builtinFor, needed := map[string][]*builtinPackage{}, map[*builtinPackage]bool{}
	for _, record := range records {
		if _, listed := builtinFor[record.Type]; listed {
			continue
		}
		if _, planned := s.plans.Load(record.Type); planned {
			continue
		}
		builtinFor[record.Type] = nil
		for _, pkg := range s.builtinRules() {
			if s.judges(pkg.records, record.Type) {
				builtinFor[record.Type], needed[pkg] = append(builtinFor[record.Type], pkg), true
			}
		}
	}
	if err := s.compileRules(needed); err != nil {
		return err
	}
	for recordType, packages := range builtinFor {
		checks := slices.DeleteFunc(slices.Clone(s.user.recordChecks), func(c *check) bool { return !s.judges(c.records, recordType) })
		for _, pkg := range packages {
			checks = append(checks, s.compiled[pkg]...)
		}
		s.plans.Store(recordType, s.newPlan(checks))
	}
	return nil
}

// judges reports whether a rule's list of records takes in recordType.
func (s *Set) judges(records []string, recordType string) bool {
	return slices.ContainsFunc(records, func(name string) bool {
		return name == recordType || name == AnyRecord && !IsOwnType(recordType) || name == TabledRecord && s.tabled(recordType)
	})
}

func (s *Set) newPlan(checks []*check) *plan {
	p := &plan{}
	var compilers []*ast.Compiler
	together := map[*ast.Compiler][]*check{}
	for _, c := range checks {
		p.specific = p.specific || !slices.Contains(c.records, AnyRecord)
		if memorable(c.reads()) {
			p.memos = append(p.memos, &memo{batch: newBatch(c), answers: map[string][]Verdict{}})
			continue
		}
		if together[c.compiler] == nil {
			compilers = append(compilers, c.compiler)
		}
		together[c.compiler] = append(together[c.compiler], c)
	}
	for _, compiler := range compilers {
		p.batches = append(p.batches, newBatch(together[compiler]...))
	}
	return p
}

// The bounds of a memo. Longer or further keys rarely repeat.
const (
	maxMemoKey     = 512
	maxMemoAnswers = 4096
)

// memo remembers one check's answers for one record type. Rules are pure, so the
// same view of the input gives the same answer.
type memo struct {
	*batch
	mutex   sync.RWMutex
	answers map[string][]Verdict
}

func memorable(reads view.Reads) bool {
	input := reads.Input
	return !reads.File && input.Narrow() && input.Field("parent") == nil && input.Field("pointer") == nil && input.Field("record").Flat()
}

// key appends all that the check sees of a record, or reports that it is too much.
func (m *memo) key(key []byte, record Record, audience Audience) ([]byte, bool) {
	input, fits := m.reads().Input, true
	key = append(append(key, audience...), 0)
	if seen := input.Field("record"); seen != nil {
		key, fits = seen.AppendKey(key, record.Value, maxMemoKey)
	}
	if seen := input.Field("shape"); seen != nil && fits {
		key = seen.AppendShapeKey(key, record.Value)
	}
	return key, fits
}

func (m *memo) recall(key []byte) ([]Verdict, bool) {
	m.mutex.RLock()
	defer m.mutex.RUnlock()
	verdicts, known := m.answers[string(key)]
	return verdicts, known
}

func (m *memo) keep(key []byte, verdicts []Verdict) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if len(m.answers) < maxMemoAnswers {
		m.answers[string(key)] = verdicts
	}
}
