package harness_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/smokegate/smokegate/harness"
)

func ExampleProject_Run() {
	project, err := harness.Open(harness.Options{Dir: "testdata/lamp"})
	if err != nil {
		panic(err)
	}
	result := project.Run(context.Background(), harness.RunOptions{})
	for _, scenario := range result.Scenarios {
		fmt.Println(scenario.ID, scenario.Status)
	}
	fmt.Println("exit", result.Status.ExitCode())
	// Output:
	// scenarios/off.txtar passed
	// scenarios/on.txtar failed
	// exit 1
}

func ExampleProject_Health() {
	project, err := harness.Open(harness.Options{Dir: "testdata/lamp"})
	if err != nil {
		panic(err)
	}
	reports, err := os.MkdirTemp("", "shards")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(reports) }()

	// Only the first of two shards runs, and it passes.
	var saved bytes.Buffer
	if err := harness.Write(&saved, "json", project.Run(context.Background(), harness.RunOptions{Shard: "1/2"})); err != nil {
		panic(err)
	}
	if err := os.WriteFile(filepath.Join(reports, "1.json"), saved.Bytes(), 0o600); err != nil {
		panic(err)
	}

	result := project.Health(context.Background(), harness.HealthOptions{Reports: []string{reports}})
	fmt.Println(result.Status, result.Problems[0].Message)
	// Output: error missing shard 2 of 2
}
