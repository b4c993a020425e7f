package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
)

// listFlags holds the arguments that ranks and matches share.
type listFlags struct {
	n         int
	all, json bool
}

func (l *listFlags) register(cmd *cobra.Command, allUsage string) {
	cmd.Flags().BoolVar(&l.all, "all", false, allUsage)
	cmd.Flags().BoolVar(&l.json, "json", false, "print JSON")
	cmd.Args = func(cmd *cobra.Command, args []string) (err error) {
		if err := needArgs(0, 1, "give one number at most")(cmd, args); err != nil {
			return err
		}
		if len(args) == 0 {
			if !l.all {
				l.n = 10
			}
		} else if l.n, err = strconv.Atoi(args[0]); err != nil || l.n < 1 {
			return fmt.Errorf("%q is not a count: give a whole number from 1, or --all", args[0])
		}
		return nil
	}
}
