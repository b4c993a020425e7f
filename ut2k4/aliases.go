package ut2k4

import (
	"context"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/referee"
)

// alias holds the two values that one player is known by: WebAdmin shows the Global ID, and logs the key.
type alias struct{ globalID, key string }

// maxStored limits the memory of which aliases need no storing again.
const maxStored = 4096

// aliases has players' aliases stored, so that WebAdmin's players are known by more than a name.
type aliases struct{ seen chan alias }

func newAliases() *aliases { return &aliases{make(chan alias, 2*referee.MaxHeadCount)} }

// learn never waits, for an import can hold the database for many seconds. The next roster brings what is dropped.
func (a *aliases) learn(players []referee.Player) {
	for _, p := range players {
		if p.Key == "" || p.GlobalID == "" {
			continue
		}
		select {
		case a.seen <- alias{p.GlobalID, p.Key}:
		default:
		}
	}
}

func (a *aliases) store(ctx context.Context, ranking Ranking, warn func(string)) {
	stored := map[alias]bool{}
	for {
		select {
		case <-ctx.Done():
			return
		case id := <-a.seen:
			if stored[id] {
				continue
			}
			if err := ranking.Link(id.globalID, id.key); err != nil {
				warn("cannot store who is who: " + err.Error())
				continue
			}
			if len(stored) == maxStored {
				clear(stored)
			}
			stored[alias{strings.Clone(id.globalID), strings.Clone(id.key)}] = true // each is cut from a whole page or report
		}
	}
}

// hash returns a key hash or Global ID as the logs spell it, or "" for anything but 32 hex digits.
func hash(s string) string {
	if s = strings.ToLower(s); len(s) != 32 || strings.Trim(s, "0123456789abcdef") != "" {
		return ""
	}
	return s
}
