package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

// needArgs checks that there are from least to most arguments, and otherwise gives the advice and the usage.
func needArgs(least, most int, advice string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s\nusage: %s", advice, cmd.UseLine())
		}
		return nil
	}
}

func explainFlag(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w: `%s --help` lists the flags", err, cmd.CommandPath())
}

// addGroup lists commands under one heading of the help.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
	}
	root.AddCommand(commands...)
}
