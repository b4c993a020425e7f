// Package stats derives the statistics that go beyond ranks and ratings.
package stats

import "github.com/fairfrag/fairfrag/ranks/internal/standings"

// Version rises whenever a table of this package changes its layout or its meaning.
const Version = 1

// New is a standings.Extension.
func New(b *standings.Builder) func(*standings.Applied) {
	fairness := standings.NewTable[fairness](b, fairnessTable)
	return func(a *standings.Applied) {
		fairness.Edit(fairnessKey("")).count(a.Match)
		if a.Match.GameType != "" {
			fairness.Edit(fairnessKey(a.Match.GameType)).count(a.Match)
		}
	}
}
