package ut2k4

import (
	"context"
	"strings"
)

// identities are the two values that one player is known by: WebAdmin shows the Global ID, and logs the key.
type identities struct{ globalID, key string }

// maxStored limits the memory of which identities need no storing again.
const maxStored = 4096

// learn has players' identities stored, so that WebAdmin's players are known by more than a name.
// It never waits, for an import can hold the database for many seconds. The next roster brings what is dropped.
func (s *Sidecar) learn(players []player) {
	for _, p := range players {
		if p.key == "" || p.globalID == "" {
			continue
		}
		select {
		case s.sighted <- identities{p.globalID, p.key}:
		default:
		}
	}
}

func (s *Sidecar) storeIdentities(ctx context.Context) {
	stored := map[identities]bool{}
	for {
		select {
		case <-ctx.Done():
			return
		case id := <-s.sighted:
			if stored[id] {
				continue
			}
			if err := s.opts.Ranking.Link(id.globalID, id.key); err != nil {
				s.warnOnce("cannot store who is who: " + err.Error())
				continue
			}
			if len(stored) == maxStored {
				clear(stored)
			}
			stored[identities{strings.Clone(id.globalID), strings.Clone(id.key)}] = true // each is cut from a whole page or report
		}
	}
}
