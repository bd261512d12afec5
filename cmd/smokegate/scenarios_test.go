package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/smokegate/smokegate/harness"
)

// binDir holds the binary that these tests share.
var binDir string

var build = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-o", binDir, ".").CombinedOutput()
})

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "smokegate-test"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binDir)
	m.Run()
}

// smokegate returns a command of the built binary, to run in dir.
func smokegate(t *testing.T, dir string, args ...string) *exec.Cmd {
	t.Helper()
	if out, err := build(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	cmd := exec.CommandContext(t.Context(), filepath.Join(binDir, "smokegate"), args...)
	cmd.Dir = dir
	return cmd
}

func readReport(t *testing.T, file string) *harness.Report {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	r := new(harness.Report)
	if err := json.Unmarshal(data, r); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestScenarios(t *testing.T) {
	// go test reuses a result until a file that the test itself looked at changes.
	for _, inputs := range []string{"../../scenarios", "../../golden"} {
		if err := filepath.Walk(inputs, func(_ string, _ os.FileInfo, err error) error { return err }); err != nil {
			t.Fatal(err)
		}
	}
	file := filepath.Join(t.TempDir(), "report.json")
	if out, err := smokegate(t, "../..", "run", "--report", "json="+file).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	r := readReport(t, file)
	for _, finding := range r.Findings {
		t.Errorf("%s: %s", finding.File, finding.Message)
	}
	for _, s := range r.Scenarios {
		t.Run(s.ID, func(t *testing.T) {
			if s.SkipReason != "" {
				t.Skip(s.SkipReason)
			}
			t.Logf("%s in %.2fs", s.Status, s.Seconds)
		})
	}
}
