package main

import "github.com/spf13/cobra"

var commands = []func(*app) *cobra.Command{
	checkCommand,
	runCommand,
	healthCommand,
	premergeCommand,
	gatesCommand,
	testCommand,
	rulesCommand,
	initCommand,
}
