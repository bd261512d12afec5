// Package harness is smokegate's Go API: it checks documents against policies
// and runs scenarios. It never prints or exits.
//
// A method that judges always returns a report. Whatever kept it from checking
// is among the report's Problems, and makes its Status an error.
package harness

import (
	"path/filepath"

	"github.com/smokegate/smokegate/internal/config"
	"github.com/smokegate/smokegate/internal/redact"
	"github.com/smokegate/smokegate/internal/report"
)

// Options chooses a project and its policies. The zero value opens the project
// of the current folder, with the built-in rules and the configured policies.
type Options struct {
	// Dir is the folder that relative paths start from, and where the search
	// for smokegate.yaml begins.
	Dir string
}

// Project is a configuration and its policies. It is safe for concurrent use.
type Project struct {
	dir      string
	config   *config.Config
	redactor *redact.Redactor
}

// Open loads a project.
func Open(options Options) (*Project, error) {
	dir, err := filepath.Abs(options.Dir)
	if err != nil {
		return nil, err
	}
	cfg, err := config.Find(dir)
	if err != nil {
		return nil, err
	}
	return &Project{dir: dir, config: cfg, redactor: redact.New(cfg)}, nil
}

// finish is the one way out for a report: it adds err, concludes and redacts.
func (p *Project) finish(r *report.Report, checked bool, err error) *Report {
	r.AddError(err)
	r.Conclude(checked)
	p.redactor.Report(r)
	return r
}
