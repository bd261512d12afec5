package harness_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/smokegate/smokegate/harness"
)

func TestWatchTestsWaitsForASave(t *testing.T) {
	dir := t.TempDir()
	project, err := harness.Open(harness.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	changed := project.WatchTests([]string{"policy"}, nil)
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	if changed(interrupted) {
		t.Fatal("a change was seen with nothing saved")
	}
	folder := filepath.Join(dir, "policy", "added")
	if err := errors.Join(os.MkdirAll(folder, 0o777), os.WriteFile(filepath.Join(folder, "a.rego"), nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	if !changed(t.Context()) {
		t.Fatal("the new file was not seen")
	}
}

func TestWatchTestsIgnoresItsOwnReport(t *testing.T) {
	dir := t.TempDir()
	project, err := harness.Open(harness.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	changed := project.WatchTests([]string{"."}, []string{"report.json"})
	if err := os.WriteFile(filepath.Join(dir, "report.json"), []byte("{}"), 0o666); err != nil {
		t.Fatal(err)
	}
	// A slow machine can only make this miss the fault, never invent one.
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	if changed(ctx) {
		t.Fatal("the report counted as a save")
	}
}
