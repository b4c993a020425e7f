package ranks

import (
	"cmp"
	"fmt"
	"slices"

	"go.etcd.io/bbolt"
)

// Matches returns part of the list of matches. A player who is hidden or has no game gives ErrNotFound.
func (s *Store) Matches(q MatchQuery) (MatchList, error) {
	return query(s, func(l *ledger, _ *bbolt.Tx) (MatchList, error) {
		p, t := l.player(q.Player), l.gameType(q.GameType)
		switch {
		case q.Player != 0 && !p.listed():
			return MatchList{}, noPlayer(q.Player)
		case t == nil:
			return MatchList{Rows: []MatchRow{}}, nil
		case q.Player != 0:
			return l.gamesOf(p, t, q.Page), nil
		case t == &l.all:
			return newestFirst(len(l.matches), q.Page, l.matchRow), nil
		default:
			return newestFirst(len(t.matches), q.Page, func(i int) MatchRow { return l.matchRow(int(t.matches[i])) }), nil
		}
	})
}

func newestFirst(total int, page Page, row func(int) MatchRow) MatchList {
	from, to := page.bounds(total)
	list := MatchList{Rows: make([]MatchRow, 0, to-from), Total: total}
	for i := from; i < to; i++ {
		list.Rows = append(list.Rows, row(total-1-i))
	}
	return list
}

func (l *ledger) gamesOf(p *player, t *gameType, page Page) MatchList {
	row := func(at int) MatchRow {
		g := p.games[at]
		before, after := p.ratings(at)
		row := l.matchRow(int(g.match))
		row.Part = &Part{g.team, milli(g.score).float(), g.end == won, g.end == lost, (after - before).float()}
		return row
	}
	if t == &l.all {
		return newestFirst(len(p.games), page, row)
	}
	total := 0
	if ofType := p.tallyOf(t.label); ofType != nil {
		total = int(ofType.games)
	}
	// newestFirst asks in falling order, so one walk back through the games serves the page.
	at, older := len(p.games), total
	return newestFirst(total, page, func(i int) MatchRow {
		for older > i {
			if at--; l.matches[p.games[at].match].gameType == t.label {
				older--
			}
		}
		return row(at)
	})
}

func (l *ledger) matchRow(index int) MatchRow {
	m, text := &l.matches[index], l.labels.text
	row := MatchRow{
		MatchInfo: MatchInfo{m.id, text[m.server], text[m.mapName], text[m.gameType], m.start.time(), m.seconds, m.playedOut, m.teamGame, m.teamScores, m.winner},
		Humans:    int(m.humans),
	}
	if m.redChance != 0 {
		row.RedChance = new(float64(m.redChance) / certain)
	}
	if p := l.seated(m.best); p.listed() {
		row.Best = l.nameIn(m.bestPersona, p)
	}
	return row
}

// nameIn is the name that p played a match under, or their present one if they had none.
func (l *ledger) nameIn(persona uint32, p *player) string {
	if n := l.guises[persona].name; !n.placeholder() {
		return n.text
	}
	return p.name.text
}

// Match returns one match, or ErrNotFound.
func (s *Store) Match(id MatchID) (Match, error) {
	return query(s, func(l *ledger, tx *bbolt.Tx) (Match, error) {
		key, found, err := storedKey(tx.Bucket(startsBucket), id)
		if err != nil || !found {
			return Match{}, cmp.Or(err, fmt.Errorf("match %v: %w", id, ErrNotFound))
		}
		var r record
		if err := cmp.Or(r.decode(key.bytes(), tx.Bucket(resultsBucket).Get(key.bytes())), r.decodeTimeline()); err != nil {
			return Match{}, err
		}
		index := l.position(key)
		m := Match{l.matchRow(index), make([]RatedLine, 0, len(r.Players)), append([]ScorePoint{}, r.Timeline...)}
		for i, s := range l.matches[index].seats {
			p := l.seated(s)
			r.Players[i].Name = l.guises[r.personas[i]].name.text
			line := RatedLine{Line: r.Players[i].line(p != nil && p.hidden)}
			if p.listed() {
				line.ID, line.Name = p.id, l.nameIn(r.personas[i], p)
				if s.counts() {
					before, after := p.ratings(p.gameAt(index))
					line.RatingBefore, line.RatingChange = before.float(), (after - before).float()
				}
			}
			m.Players = append(m.Players, line)
		}
		slices.SortStableFunc(m.Players, func(a, b RatedLine) int { return cmp.Compare(b.Score, a.Score) })
		return m, nil
	})
}

func (e *Entry) line(hidden bool) Line {
	line := Line{cmp.Or(e.Name, nameless), e.Team, e.Score, e.Seconds, e.Bot, hidden, e.Counts && !e.Bot, e.Left, e.Kills, e.Deaths, e.Suicides}
	if hidden {
		line.Name = ""
	}
	return line
}
