package ranks

import "go.etcd.io/bbolt"

// chunkSize is how many results a long read takes at a time. Between chunks it holds no lock,
// so a slow reader delays neither queries nor writes.
const chunkSize = 256

// Each visits every result in time order, with the player behind each entry after merges (zero for a bot).
// Results hold keys, so they are not for the public.
func (s *Store) Each(visit func(r Result, players []PlayerID) error) error {
	for from := (matchKey{}); ; {
		var results []Result
		var players [][]PlayerID
		err := s.read(func(l *ledger, tx *bbolt.Tx) error {
			first := l.position(from)
			for index := first; index < min(first+chunkSize, len(l.matches)); index++ {
				r, err := findResult(tx, l.matches[index].key())
				if err != nil {
					return err
				}
				results, players = append(results, r.Result), append(players, l.idsOf(index))
			}
			return nil
		})
		if err != nil || len(results) == 0 {
			return err
		}
		for i, r := range results {
			if err := visit(r, players[i]); err != nil {
				return err
			}
		}
		from = results[len(results)-1].key().next()
	}
}

func (l *ledger) idsOf(index int) []PlayerID {
	ids := make([]PlayerID, len(l.matches[index].seats))
	for i, s := range l.matches[index].seats {
		if p := l.seated(s); p != nil {
			ids[i] = p.id
		}
	}
	return ids
}
