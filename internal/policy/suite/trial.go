package suite

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/smokegate/smokegate/internal/policy/mutate"
)

// Fate is what the tests made of a mutant.
type Fate int

// An Invalid mutant does not compile, so it says nothing about the tests.
const (
	Survived Fate = iota
	Killed
	Invalid
)

// Trial runs a suite's passing tests against mutants. It is safe for concurrent use.
type Trial struct {
	suite *Suite
	// grafters holds, by file, the one for its part.
	grafters map[string]*grafter
	// reachedBy holds the indexes of the tests that get to a line.
	reachedBy map[line][]int
	// limit bounds one test of a mutant, which may do far more work than the original.
	limit time.Duration
}

type line struct {
	file string
	row  int
}

// NewTrial finds out which lines each test reaches. The suite must have been run.
func (s *Suite) NewTrial(ctx context.Context) *Trial {
	trial := &Trial{suite: s, grafters: map[string]*grafter{}, reachedBy: map[line][]int{}}
	for _, p := range s.parts {
		shared := newGrafter(p.modules, p.compiler)
		for file := range p.modules {
			trial.grafters[file] = shared
		}
	}
	var slowest time.Duration
	for i, t := range s.passed {
		start := time.Now()
		for at := range s.reach(ctx, t) {
			trial.reachedBy[at] = append(trial.reachedBy[at], i)
		}
		slowest = max(slowest, time.Since(start))
	}
	trial.limit = min(s.Timeout, 3*time.Second+20*slowest)
	return trial
}

// reach turns off rule indexing and early exit: a mutant may run in a test for
// which those leave the original out.
func (s *Suite) reach(ctx context.Context, t *test) map[line]bool {
	reached := map[line]bool{}
	query := s.query(t, t.part.compiler).WithIndexing(false).WithEarlyExit(false).WithQueryTracer(tracer(func(event topdown.Event) {
		_, isRule := event.Node.(*ast.Rule)
		if at := event.Location; at != nil && (event.Op == topdown.EvalOp || isRule) {
			reached[line{at.File, at.Row}] = true
		}
	}))
	// An error here can only leave lines out, which lets mutants survive.
	_, _ = s.evaluate(ctx, query, s.Timeout)
	return reached
}

// Try runs the tests that reach a mutant until one of them fails.
func (t *Trial) Try(ctx context.Context, m *mutate.Mutant) Fate {
	compiler := t.grafters[m.File()].graft(m)
	if compiler == nil {
		return Invalid
	}
	for _, index := range t.candidates(m) {
		if !t.suite.passes(ctx, t.suite.passed[index], compiler, t.limit) {
			return Killed
		}
	}
	return Survived
}

// candidates returns the tests that reach the change. Those that get furthest
// into its rule are the likeliest to notice, and come first.
func (t *Trial) candidates(m *mutate.Mutant) []int {
	depth := t.linesReached(m.File(), mutate.LinesOf(m.Module.Rules[m.Index]))
	return slices.SortedFunc(maps.Keys(t.linesReached(m.File(), m.Reach)), func(a, b int) int {
		if depth[a] != depth[b] {
			return depth[b] - depth[a]
		}
		return a - b
	})
}

// linesReached counts, by test, how many of the lines it reaches.
func (t *Trial) linesReached(file string, lines mutate.Lines) map[int]int {
	counts := map[int]int{}
	for row := lines.First; row <= lines.Last; row++ {
		for _, index := range t.reachedBy[line{file, row}] {
			counts[index]++
		}
	}
	return counts
}
