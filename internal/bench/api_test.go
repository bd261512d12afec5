package main

import (
	"testing"

	"github.com/smokegate/smokegate/harness"
	"github.com/smokegate/smokegate/internal/bench/workload"
)

// BenchmarkCheck times the Go API in one process, which is the way to profile it.
func BenchmarkCheck(b *testing.B) {
	f := workload.NewFolder(b.TempDir(), 1)
	f.Write("policy/surface.rego", workload.SurfacePolicy)
	faulty := f.Surfaces(2000, 3)
	f.SourceTree(treeFiles)
	f.Secrets()
	own := harness.Options{Dir: f.Path, NoBuiltin: true, Policies: []string{"policy"}}
	builtin := harness.Options{Dir: f.Path}
	for _, job := range []struct {
		name, path string
		options    harness.Options
	}{
		{"policy-many", "surfaces", own},
		{"builtin-many", "surfaces", builtin},
		{"builtin-small", faulty[0], builtin},
		{"tree", "src", builtin},
	} {
		b.Run(job.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				project, err := harness.Open(job.options)
				if err != nil {
					b.Fatal(err)
				}
				if r := project.Check(b.Context(), harness.CheckOptions{Paths: []string{job.path}}); r.Status != harness.Failed {
					b.Fatal(r.Status, r.Problems)
				}
			}
		})
	}
}
