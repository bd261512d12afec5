package script

import (
	"context"

	"github.com/smokegate/smokegate/internal/report"
)

// Runner runs the scenarios of one run in one tree. It is safe for concurrent use.
type Runner struct{ options Options }

// NewRunner prepares a run. The caller must Close the runner.
func NewRunner(options Options) (*Runner, error) { return &Runner{options: options}, nil }

// Close removes the runner's folder. No job may be running.
func (r *Runner) Close() error { return nil }

// Run makes one attempt.
func (r *Runner) Run(context.Context, Job) Result {
	return Result{Status: report.OutcomeError, Failure: &report.Failure{Message: "this build cannot run scenarios"}}
}
