package ut2k4

import (
	"context"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/referee"
)

// alias holds the two values that one player is known by: WebAdmin shows the Global ID, and logs the key.
type alias struct{ globalID, key string }

// maxCachedAliases limits the cache of aliases that have been stored already.
const maxCachedAliases = 4096

// aliasQueue passes aliases to the ranks, so that a player whom WebAdmin lists can be looked up by more than a name.
type aliasQueue chan alias

// add never blocks, although an import can hold the database for many seconds.
// It drops what the queue has no room for, which comes again with the next roster.
func (q aliasQueue) add(players []referee.Player) {
	for _, p := range players {
		if p.Key == "" || p.GlobalID == "" {
			continue
		}
		select {
		case q <- alias{p.GlobalID, p.Key}:
		default:
		}
	}
}

// store writes the queued aliases to the ranks until ctx is done.
func (q aliasQueue) store(ctx context.Context, ranking Ranking, warn func(string)) {
	stored := map[alias]bool{}
	for {
		select {
		case <-ctx.Done():
			return
		case id := <-q:
			if stored[id] {
				continue
			}
			if err := ranking.Link(id.globalID, id.key); err != nil {
				warn("cannot store a player's Global ID: " + err.Error())
				continue
			}
			if len(stored) == maxCachedAliases {
				clear(stored)
			}
			stored[alias{strings.Clone(id.globalID), strings.Clone(id.key)}] = true // a substring would keep its whole page in memory
		}
	}
}

// parseHash returns a key hash or Global ID as the logs spell it, or "" for anything but 32 hex digits.
func parseHash(s string) string {
	if s = strings.ToLower(s); len(s) != 32 || strings.Trim(s, "0123456789abcdef") != "" {
		return ""
	}
	return s
}
