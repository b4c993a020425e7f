package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/ranks"
)

// runOnRanking returns a RunE that calls do with the database and the arguments, and prints the message that it returns.
func (g *globals) runOnRanking(access control.Access, do func(control.Ranking, []string) (string, error)) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		return g.withRanking(access, func(ranking control.Ranking) error {
			message, err := do(ranking, args)
			if err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), message)
			}
			return err
		})
	}
}

// withRanking calls use with the database, which is opened here or reached through a running `fairfrag run`.
// Where there is no database, and access is not control.Create, the error is control.ErrNoDatabase.
func (g *globals) withRanking(access control.Access, use func(control.Ranking) error) error {
	cfg, found, err := g.config()
	if err != nil {
		return err
	}
	var opts ranks.Options
	if found { // otherwise the rules that the database holds stay in force
		opts = cfg.RankOptions()
	}
	ranking, err := control.Open(cfg.Database, access, opts)
	if err != nil {
		return err
	}
	return errors.Join(use(ranking), ranking.Close())
}
