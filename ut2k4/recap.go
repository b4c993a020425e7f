package ut2k4

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
)

const (
	// quietBucket has a key for each player who wants no line after a match.
	quietBucket = "quiet"
	// recapDeadline is how far into the next match that line may still be sent. A remote log can take half a minute to arrive.
	recapDeadline = 2 * time.Minute
)

// recaps makes each player's private line after a match. It sees that the match has been stored when their count of games rises.
type recaps struct {
	started time.Time               // of the running match; zero if none runs
	games   map[ranks.PlayerID]int  // each player's count of games during the last match
	hinted  map[ranks.PlayerID]bool // they have been told how to stop the lines
}

// due returns the players whose last match has been stored since the roster before.
func (c *recaps) due(now time.Time, r referee.Roster) (players []referee.Player) {
	switch {
	case r.Phase != Playing:
		c.started = time.Time{}
	case c.started.IsZero():
		c.started = now
	case now.Sub(c.started) > recapDeadline:
		c.games = map[ranks.PlayerID]int{}
		for _, p := range r.Players {
			c.games[p.ProvenID()] = p.Standing.Games
		}
	}
	for _, p := range r.Players {
		if games, played := c.games[p.ProvenID()]; played && p.ProvenID() != 0 && p.Standing.Games > games {
			delete(c.games, p.ProvenID())
			players = append(players, p)
		}
	}
	return players
}

// lines returns a player's place and change of rating in their latest match, unless they have switched that off or are hidden.
func (c *recaps) lines(ranking Ranking, player ranks.PlayerID) ([]string, error) {
	if quiet, err := ranking.Bucket(quietBucket).Get(player.String()); err != nil || quiet != nil {
		return nil, err
	}
	recap, err := ranking.Statistics().Recap(0, player)
	if errors.Is(err, ranks.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	change := "unchanged"
	if points := math.Round(recap.RatingChange); points != 0 {
		change = fmt.Sprintf("%+.0f", points)
	}
	line := fmt.Sprintf("You placed %d of %d. Rating %.0f (%s).", recap.Place, recap.Of, recap.Rating, change)
	if len(recap.Records) > 0 {
		line += " " + describeRecord(recap.Records[0])
	}
	if !c.hinted[player] {
		c.hinted[player], line = true, line+" To stop these: !recap off"
	}
	return []string{line}, nil
}

func describeRecord(record ranks.NewRecord) string {
	title := "Personal best"
	if record.AllTime {
		title = "All-time record"
	}
	stat := strings.ReplaceAll(strings.TrimPrefix(string(record.Kind), "best_"), "_", " ") // "best_spree" reads "spree"
	return fmt.Sprintf("%s for %s: %.0f.", title, stat, math.Floor(record.Value))
}

func setRecap(ranking Ranking, player ranks.PlayerID, on bool) error {
	var value []byte // nil deletes the key
	if !on {
		value = []byte{1}
	}
	return ranking.Bucket(quietBucket).Write(map[string][]byte{player.String(): value})
}
