package ranks

import (
	"cmp"
	"slices"

	"go.etcd.io/bbolt"

	"github.com/fairfrag/fairfrag/balancer"
)

const (
	historyPoints = 200
	companions    = 8
)

// Player returns a profile. If id was merged into another, the profile is that one's and has its ID.
// Someone hidden or without a game gives ErrNotFound.
func (s *Store) Player(id PlayerID) (Profile, error) {
	return query(s, func(l *ledger, _ *bbolt.Tx) (Profile, error) {
		p := l.player(id)
		if !p.listed() {
			return Profile{}, noPlayer(id)
		}
		profile := Profile{
			Row: l.overall().row(p), Losses: int(p.total.losses), Uncertainty: p.total.uncertainty.float(),
			Seconds: p.total.seconds.float(), Kills: int(p.total.kills), Deaths: int(p.total.deaths),
			FirstPlayed: l.matches[p.games[0].match].start.time(), FormerNames: []string{},
			ByMap: l.byMap(p), History: l.history(p),
		}
		for _, n := range p.names[1:] {
			profile.FormerNames = append(profile.FormerNames, n.text)
		}
		if p.clan != nil && l.review(p.clan).listed {
			profile.Clan = p.clan.row.Tag
		}
		for _, t := range p.byType {
			profile.ByGameType = l.appendFigures(profile.ByGameType, t.gameType, t)
		}
		slices.SortFunc(profile.ByGameType, mostPlayed)
		profile.Mates, profile.Rivals = l.companions(p)
		return profile, nil
	})
}

func (l *ledger) appendFigures(list []Figures, name label, t tally) []Figures {
	if t.games == 0 {
		return list
	}
	return append(list, Figures{l.labels.text[name], int(t.games), int(t.wins), t.score.float(), t.skill()})
}

func mostPlayed(a, b Figures) int {
	return cmp.Or(cmp.Compare(b.Games, a.Games), cmp.Compare(a.Name, b.Name))
}

func (l *ledger) byMap(p *player) (list []Figures) {
	tallies := make([]tally, len(l.labels.text))
	for _, g := range p.games {
		tallies[l.matches[g.match].mapName].count(g)
	}
	for name, t := range tallies {
		list = l.appendFigures(list, label(name), t)
	}
	slices.SortFunc(list, mostPlayed)
	return list
}

// history always holds the first game and the last.
func (l *ledger) history(p *player) []HistoryPoint {
	n := min(len(p.games), historyPoints)
	history := make([]HistoryPoint, n)
	var score milli
	summed := 0
	for i := range history {
		at := i * (len(p.games) - 1) / max(n-1, 1)
		for ; summed <= at; summed++ {
			score += milli(p.games[summed].score)
		}
		g := p.games[at]
		history[i] = HistoryPoint{l.matches[g.match].start.time(), score.per(summed), points(g.rating).float()}
	}
	return history
}

// companions counts everyone in a free-for-all as a rival.
func (l *ledger) companions(p *player) (mates, rivals []Companion) {
	type meetings struct{ games, wins int32 }
	with, against := map[seat]meetings{}, map[seat]meetings{}
	for _, g := range p.games[max(len(p.games)-CompanionGames, 0):] {
		for _, s := range l.matches[g.match].seats {
			if !s.counts() {
				continue
			}
			side := against
			if g.team != balancer.NoTeam && s.team() == g.team && l.matches[g.match].teamGame {
				side = with
			}
			m := side[s&^teamBits]
			side[s&^teamBits] = meetings{m.games + 1, m.wins + int32(flag(g.end == won, 1))}
		}
	}
	most := func(side map[seat]meetings) []Companion {
		top := make([]Companion, 0, companions+1)
		for s, m := range side {
			if len(top) == companions && int(m.games) < top[companions-1].Games {
				continue
			}
			if other := l.seated(s); other != p && other.listed() {
				c := Companion{other.id, other.name.text, int(m.games), int(m.wins)}
				at, _ := slices.BinarySearchFunc(top, c, func(a, b Companion) int {
					return cmp.Or(cmp.Compare(b.Games, a.Games), cmp.Compare(a.ID, b.ID))
				})
				top = slices.Insert(top, at, c)
				top = top[:min(len(top), companions)]
			}
		}
		return top
	}
	return most(with), most(against)
}
