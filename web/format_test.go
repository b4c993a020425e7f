package web

import (
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

func TestFormats(t *testing.T) {
	ended := func(winner balancer.Team, playedOut bool, red, blue float64) string {
		return outcome(ranks.MatchRow{MatchInfo: ranks.MatchInfo{TeamGame: true, Winner: winner, PlayedOut: playedOut, TeamScores: [2]float64{red, blue}}})
	}
	for _, c := range [][2]string{
		{decimal(-0.01), "0.0"}, {score(-0.01), "0"}, {score(12.25), "12.3"}, {score(7), "7"}, {whole(-0.2), "0"},
		{count(1_002_030), "1,002,030"}, {share(0, 0), "0%"}, {clock(59.7), "1:00"}, {visible(" \u200b"), "(no name)"},
		{ago(fixtureNow.Add(-23*time.Hour), fixtureNow), "yesterday"},
		{ago(fixtureNow.AddDate(0, 0, -30), fixtureNow), "30 days ago"},
		{ago(fixtureNow.AddDate(0, 0, 2), fixtureNow), "19 Jun 2026"},
		{ended(balancer.Blue, true, 1, 3), "Blue won 3:1."}, {ended(balancer.NoTeam, true, 2, 2), "A draw at 2:2."},
		{ended(balancer.NoTeam, false, 2, 0), "Cut short at 2:0."},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
