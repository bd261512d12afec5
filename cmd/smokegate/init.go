package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/smokegate/smokegate/internal/config"
	"github.com/smokegate/smokegate/internal/scaffold"
)

const nextSteps = `
Next:
  smokegate run      runs the scenarios
  smokegate check    judges every file here
  smokegate test     tests the policies
`

func initCommand(*app) *cobra.Command {
	var preset string
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Start a project in the current folder",
		Long:  "Write a configuration, a first scenario with its golden, and a policy with its test.\nA file that is already there is never replaced.",
		Example: `  smokegate init && smokegate run
  smokegate init --preset loopx`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			result, err := scaffold.Write(".", preset)
			var out strings.Builder
			for _, name := range result.Created {
				out.WriteString("created " + name + "\n")
			}
			for _, name := range result.Kept {
				out.WriteString("kept    " + name + ", which was already there\n")
			}
			if preset != "" && slices.Contains(result.Kept, config.FileName) {
				fmt.Fprintf(&out, "\nTo use the preset, put \"preset: %s\" in %s.\n", preset, config.FileName)
			}
			if err == nil {
				out.WriteString(nextSteps)
			}
			_, writeErr := fmt.Fprint(cmd.OutOrStdout(), out.String())
			return cmp.Or(err, writeErr)
		},
	}
	cmd.Flags().StringVar(&preset, "preset", "", "start from the conventions of `NAME`: "+strings.Join(scaffold.Presets(), ", "))
	return cmd
}
