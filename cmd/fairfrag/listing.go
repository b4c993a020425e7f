package main

import (
	"bufio"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"
)

// listing holds the arguments that ranks and matches share.
type listing struct {
	n         int
	all, json bool
}

func (l *listing) register(cmd *cobra.Command, allUsage string) {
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

// figure prints a score without the zeros of a whole one.
func figure(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// buffered makes one write of many lines, and one error of theirs.
func buffered(w io.Writer, write func(io.Writer)) error {
	buffer := bufio.NewWriter(w)
	write(buffer)
	return buffer.Flush()
}
