package ranks

import (
	"cmp"
	"slices"
	"time"

	"go.etcd.io/bbolt"

	"github.com/fairfrag/fairfrag/ranks/rating"
)

// Lookup gives the standing of each of who, with ratings for a match of gameType that starts now.
func (s *Store) Lookup(who []Who, gameType string, now time.Time) ([]Standing, error) {
	rules := s.Rules()
	answer := func(model *rating.Model, find func(Who) (dossier, error)) ([]Standing, error) {
		standings := make([]Standing, len(who))
		for i, w := range who {
			d, err := find(w)
			if err != nil {
				return nil, err
			}
			standings[i] = d.standing(w, rules, model.Estimate(d.rating, gameType, now))
		}
		return standings, nil
	}
	fromLedger := func(l *ledger, _ *bbolt.Tx) ([]Standing, error) {
		return answer(l.model, func(w Who) (dossier, error) { return l.lookup(w), nil })
	}
	if slices.ContainsFunc(who, func(w Who) bool { return w != Who{Name: w.Name} }) {
		return query(s, fromLedger)
	}
	return quick(s, func(sum summary) ([]Standing, error) {
		model, err := sum.model()
		if err != nil {
			return nil, err
		}
		return answer(model, func(w Who) (dossier, error) { return sum.byName(fold(w.Name)) })
	}, fromLedger)
}

// Chance is the probability that red beats blue, by the estimates that Lookup gave.
func (s *Store) Chance(gameType string, red, blue []rating.Estimate) (float64, error) {
	return quick(s, func(sum summary) (float64, error) {
		model, err := sum.model()
		if err != nil {
			return 0, err
		}
		return model.Chance(gameType, red, blue), nil
	}, func(l *ledger, _ *bbolt.Tx) (float64, error) { return l.model.Chance(gameType, red, blue), nil })
}

// A dossier is what a lookup finds. The zero value is a stranger.
type dossier struct {
	id               PlayerID
	name             string
	verified, hidden bool
	games            int
	score            milli
	rank             Rank
	rating           rating.Player
}

func (d dossier) standing(w Who, rules Rules, estimate rating.Estimate) Standing {
	s := Standing{
		ID: d.id, Name: cmp.Or(d.name, w.Name), Known: d.games > 0, Verified: d.verified, Hidden: d.hidden,
		Games: d.games, Skill: rules.InitialSkill, Rank: d.rank, GamesNeeded: rules.gamesNeeded(d.games), Estimate: estimate,
	}
	if s.Known {
		s.Skill = d.score.per(d.games)
	}
	return s
}

func (l *ledger) dossier(p *player) dossier {
	if p == nil {
		return dossier{}
	}
	return dossier{
		id: p.id, name: p.name.text, hidden: p.hidden,
		games: len(p.games), score: p.total.score, rank: l.overall().rank(p), rating: p.rating,
	}
}

func (l *ledger) lookup(w Who) dossier {
	key := w.Key
	if a := cmp.Or(l.aliases[w.Alias], l.links[w.Alias]); key == "" && a != nil {
		key = a.key
	}
	id := w.ID
	if id == 0 && key != "" {
		id = l.idOf(key, fold(w.Name))
	}
	if id != 0 {
		d := l.dossier(l.player(id))
		d.id, d.verified = l.survivor(id), true
		return d
	}
	p := l.holder(fold(w.Name))
	if p != nil && w.Alias != "" && p.aliased() {
		return dossier{} // this alias leads nowhere, so it is not the one that p is known by
	}
	return l.dossier(p)
}

// idOf is the ID that a game under this key and name would go to.
func (l *ledger) idOf(key, folded string) PlayerID {
	a := l.accounts[key]
	switch {
	case a == nil || a.twins == nil:
		return playerID(key, "")
	case a.twins[folded] != nil:
		return a.twins[folded].id
	default:
		return playerID(key, folded)
	}
}

// holder is who a name alone stands for. Of several it is the one with most games, so a short theft changes nothing.
func (l *ledger) holder(folded string) *player {
	holders := l.byName[folded]
	if len(holders) == 0 {
		return nil
	}
	if p := slices.MinFunc(holders, mostGames); len(p.games) > 0 {
		return p
	}
	return nil
}

func (p *player) aliased() bool {
	return slices.ContainsFunc(p.keys, func(a *account) bool { return a.aliases > 0 && a.key != "" })
}

// Model returns what the rating has learnt of the community. The caller must not change it.
func (s *Store) Model() (*rating.Model, error) {
	return query(s, func(l *ledger, _ *bbolt.Tx) (*rating.Model, error) { return l.model.Clone(), nil })
}

// ClanTag returns the tag in a name such as [SWS]Ann, -=PBG=-Bob or Cy{xo}, or "".
func ClanTag(name string) string { return clanTag(name) }
