package policy

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/smokegate/smokegate/internal/config"
	"github.com/smokegate/smokegate/internal/policy/sandbox"
	"github.com/smokegate/smokegate/internal/report"
)

var extraBuiltins = map[string]*topdown.Builtin{sandbox.ParseConfig.Decl.Name: sandbox.ParseConfig}

// newQuery goes straight to the evaluator: the rego package around it costs more
// than a small evaluation itself.
func (s *Set) newQuery(compiler *ast.Compiler, body ast.Body, input *ast.Term, file string) *topdown.Query {
	query := topdown.NewQuery(body).WithCompiler(compiler).WithInput(input).
		WithStore(fileStore{set: s, file: file}).WithBuiltins(extraBuiltins).
		WithStrictBuiltinErrors(true).WithTime(s.now).WithMetrics(metrics.NoOp())
	if s.options.Tracer != nil {
		query.WithQueryTracer(s.options.Tracer)
	}
	return query
}

// evaluate returns the one answer to query. A query with no answer has not checked.
func (s *Set) evaluate(ctx context.Context, query *topdown.Query) (answer topdown.QueryResult, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("evaluating a rule crashed: %v", cause)
		}
	}()
	limit := &timeLimit{ctx: ctx, allowed: s.options.limits().EvaluationTime}
	err = query.WithCancel(limit).Iter(ctx, func(result topdown.QueryResult) error {
		answer = result
		return nil
	})
	switch {
	case limit.stopped && ctx.Err() != nil:
		return nil, report.Mark(ctx.Err(), errStopped)
	case limit.stopped:
		return nil, report.Mark(&report.Problem{
			Message: fmt.Sprintf("evaluating the rules took more than %s", limit.allowed), Hint: config.RaiseHint("evaluation_time"),
		}, errStopped)
	case err == nil && answer == nil:
		return nil, errors.New("the rules gave no answer")
	default:
		return answer, sandbox.Problem(err)
	}
}

// errStopped marks an evaluation that was cut short, after which no more is tried on that file.
var errStopped = errors.New("evaluation stopped")

// timeLimit stops an evaluation that runs too long or whose context ends. OPA asks
// at every step, so it looks only now and then; most evaluations end before it does.
type timeLimit struct {
	ctx      context.Context
	allowed  time.Duration
	deadline time.Time
	asked    int
	stopped  bool
}

func (l *timeLimit) Cancel() { l.stopped = true }

func (l *timeLimit) Cancelled() bool {
	if l.asked++; l.asked%32 == 0 && !l.stopped {
		now := time.Now()
		if l.deadline.IsZero() {
			l.deadline = now.Add(l.allowed)
		}
		l.stopped = now.After(l.deadline) || l.ctx.Err() != nil
	}
	return l.stopped
}
