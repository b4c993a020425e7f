package ranks

import (
	"math"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// scratch holds slices that apply reuses.
type scratch struct {
	players []*player
	before  []before
}

// apply adds the next result in time order, and keeps the way back if asked to.
func (l *ledger) apply(r *record, undoable bool) (err error) {
	s := step{before: l.scratch.before[:0]}
	if undoable && len(l.journal)%modelEvery == 0 {
		if s.model, err = l.model.AppendBinary(nil); err != nil {
			return err
		}
	}
	m := match{
		id: r.ID, start: toMoment(r.Start), seconds: r.Seconds, teamScores: r.TeamScores, seats: l.newSeats(len(r.Players)),
		server: l.labels.of(r.Server), mapName: l.labels.of(r.Map), gameType: l.labels.of(r.GameType),
		playedOut: r.PlayedOut, teamGame: r.TeamGame, winner: r.Winner,
	}
	players := l.identify(r, &s, l.scratch.players[:0])
	l.seat(&m, r, players, &s)
	rated := r.Rated(func(entry int) *rating.Player { return &players[entry].rating })
	if r.TeamGame && !l.brief {
		m.redChance = l.predict(rated)
	}

	l.model.Update(rated)
	for i := range s.before {
		l.rerate(s.before[i].player, &m, r)
	}

	if l.gameTypes[m.gameType] == nil {
		l.gameTypes[m.gameType] = &gameType{label: m.gameType}
	}
	t := l.gameTypes[m.gameType]
	t.matches = append(t.matches, uint32(len(l.matches)))
	t.fairness.count(&m, +1)
	l.all.fairness.count(&m, +1)
	l.matches = append(l.matches, m)
	l.countClanMatch(&m, &s)

	l.scratch.players, l.scratch.before = players, s.before
	if undoable {
		s.before = slices.Clone(s.before)
		l.journal = append(l.journal, s)
	} else {
		l.journal = nil // it must reach back from the latest match without a gap
	}
	return nil
}

// seat records who played, and gives a game to each for whom the match counts.
func (l *ledger) seat(m *match, r *record, players []*player, s *step) {
	index, best := uint32(len(l.matches)), math.Inf(-1)
	top, alone := topScore(r.Players)
	for i, p := range players {
		e := &r.Players[i]
		if p == nil {
			continue
		}
		m.seats[i] = newSeat(p, e)
		if !e.Counts {
			continue
		}
		if e.Score > best {
			best, m.best, m.bestPersona = e.Score, m.seats[i], r.personas[i]
		}
		ofType := p.tallyOf(m.gameType)
		if ofType == nil {
			p.byType = slices.Concat(p.byType, []tally{{gameType: m.gameType}}) // append would leave room for as many again
			ofType = &p.byType[len(p.byType)-1]
		}
		score := toMilli(e.Score)
		if n := len(p.games); n > 0 && p.games[n-1].match == index {
			// Two keys of a merged player met in one match, which stays one game.
			p.games[n-1].score += int32(score)
			p.total.score += score
			ofType.score += score
			m.seats[i] &^= seatCounts
		} else {
			s.before = append(s.before, before{p, p.rating, p.total, *ofType})
			g := game{match: index, score: int32(score), team: e.Team, end: endingOf(&r.Result, e, top, alone)}
			p.addGame(g)
			p.lastPlayed = r.Start.Unix()
			p.total.count(g)
			ofType.count(g)
			m.humans++
			l.touch(p)
		}
		p.total.kills += int32(e.Kills)
		p.total.deaths += int32(e.Deaths)
		p.total.seconds += toMilli(e.Seconds)
	}
}

// rerate notes the ratings that the match left p with.
func (l *ledger) rerate(p *player, m *match, r *record) {
	if len(p.games) == 1 {
		p.firstRating = toPoints(l.model.Estimate(rating.Player{}, "", r.Start).Value)
	}
	p.total.rate(l.model.Estimate(p.rating, "", r.Start))
	if !l.brief {
		p.tallyOf(m.gameType).rate(l.model.Estimate(p.rating, r.GameType, r.Start))
	}
	p.games[len(p.games)-1].rating = uint16(min(p.total.rating, math.MaxUint16))
}

func topScore(entries []Entry) (top float64, alone bool) {
	top = math.Inf(-1)
	for i := range entries {
		if score := entries[i].Score; score >= top {
			top, alone = score, score > top
		}
	}
	return top, alone
}

func endingOf(r *Result, e *Entry, top float64, alone bool) ending {
	switch {
	case !r.PlayedOut:
		return undecided
	case r.TeamGame && (r.Winner == balancer.NoTeam || e.Team == balancer.NoTeam):
		return undecided
	case r.TeamGame && e.Team == r.Winner:
		return won
	case r.TeamGame, e.Score < top:
		return lost
	case alone && len(r.Players) > 1:
		return won
	default:
		return undecided
	}
}

// predict gives red's chance in ten-thousandths, or zero for none.
func (l *ledger) predict(match rating.Match) uint16 {
	chance, ok := l.model.ChanceAsPlayed(match)
	if !ok {
		return 0
	}
	return uint16(min(max(math.Round(certain*chance), 1), certain-1))
}
