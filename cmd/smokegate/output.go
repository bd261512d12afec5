package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/smokegate/smokegate/harness"
	"github.com/smokegate/smokegate/internal/render"
)

// judging makes cmd a command that judges: it gains the output flags, opens the
// project with options as the flags left them, and writes what judge returns.
func (a *app) judging(cmd *cobra.Command, options *harness.Options, judge func(*harness.Project, []string) *harness.Report) *cobra.Command {
	var format string
	cmd.Flags().StringVar(&format, "format", "json", "format of standard output")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var result *harness.Report
		if project, err := harness.Open(*options); err != nil {
			result = harness.ErrorReport(cmd.Name(), err)
		} else {
			result = judge(project, args)
		}
		a.status = result.Status
		return render.Write(cmd.OutOrStdout(), format, result, render.Style{})
	}
	return cmd
}

func printError(w io.Writer, err error) {
	for _, problem := range harness.ErrorReport("", err).Problems {
		fmt.Fprintf(w, "smokegate: %s\n", problem.Error())
		if problem.Hint != "" {
			fmt.Fprintf(w, "  hint: %s\n", problem.Hint)
		}
	}
}
