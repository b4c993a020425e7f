package main

import (
	"errors"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/ranks"
)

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
