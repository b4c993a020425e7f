package standings

import (
	"cmp"
	"slices"

	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// Matches returns part of the list of matches, newest first.
func (v *View) Matches(q model.MatchQuery) (model.MatchList, error) {
	f := Filter{model.Scope{GameType: q.GameType, Server: q.Server, Span: q.Span}, q.Map, q.Clan, q.Versus}
	m := new(Match)
	if q.Player == 0 {
		numbers := v.Select(f)
		return newestFirst(len(numbers), q.Page, func(i int) model.MatchRow { return v.MatchRow(v.ReadMatch(numbers[i], m)) }), nil
	}
	p, err := v.ListedPlayer(q.Player)
	if err != nil {
		return model.MatchList{}, err
	}
	games := v.SelectGames(v.Games(p), f)
	return newestFirst(games.Len(), q.Page, func(i int) model.MatchRow {
		g := games.At(i)
		row := v.MatchRow(v.ReadMatch(g.Match, m))
		row.Part = new(g.Part())
		return row
	}), nil
}

// newestFirst returns a page of a list of total matches, of which row(0) is the oldest.
func newestFirst(total int, page model.Page, row func(int) model.MatchRow) model.MatchList {
	from, to := page.Bounds(total)
	list := model.MatchList{Rows: make([]model.MatchRow, 0, to-from), Total: total}
	for i := from; i < to; i++ {
		list.Rows = append(list.Rows, row(total-1-i))
	}
	return list
}

// Part converts g to its public form.
func (g Game) Part() model.Part {
	return model.Part{
		Team: g.Team, Score: g.Score.Float(), RatingChange: (g.After - g.Before).Float(),
		Won: g.Ending == Won, Lost: g.Ending == Lost, Draw: g.Ending == Drawn,
	}
}

// MatchRow returns m as a list shows it.
func (v *View) MatchRow(m *Match) model.MatchRow {
	row := model.MatchRow{MatchInfo: m.MatchInfo, Clans: m.Clans}
	for _, s := range m.Participants {
		if s.Counts {
			row.Humans++
		}
	}
	if m.RedChance != 0 {
		row.RedChance = new(float64(m.RedChance) / certain)
	}
	if v.PlayerAt(m.best.player).Listed() {
		row.Best = m.best.name
	}
	if row.WinnerHidden = v.PlayerAt(m.winner.player).Hidden(); !row.WinnerHidden {
		row.WinnerName, row.WinnerBot = m.winner.name, m.winner.name != "" && m.winner.player == 0
	}
	return row
}

// Scoreboard returns the scoreboard of m.
func (v *View) Scoreboard(m *Match) model.Scoreboard {
	r := v.Result(m)
	return scoreboardOf(r, func(entry int) bool { return v.PlayerAt(m.Participants[entry].Player).Hidden() })
}

// scoreboardOf returns the scoreboard of r, without the names of hidden players.
func scoreboardOf(r *model.Result, hidden func(entry int) bool) model.Scoreboard {
	board := model.Scoreboard{MatchInfo: r.Info(), Players: make([]model.Line, 0, len(r.Players))}
	winner, _ := freeForAllWinner(r)
	for _, i := range byScore(r) {
		e := &r.Players[i]
		line := model.Line{
			Team: e.Team, Score: e.Score, Seconds: e.Seconds, ClockSeconds: r.ClockTime(e.Seconds),
			Bot: e.Bot, Hidden: hidden(i), Counts: e.Counts && !e.Bot, Left: e.Left, Winner: i == winner, Helped: e.Helped,
			Kills: e.Kills, Deaths: e.Deaths, Suicides: e.Suicides,
		}
		if !line.Hidden {
			line.Name = cmp.Or(e.Name, identity.DefaultName)
		}
		board.Players = append(board.Players, line)
	}
	return board
}

// byScore returns the indexes of r's entries in the order of a scoreboard. A marked winner is first whatever the score.
func byScore(r *model.Result) []int {
	order := make([]int, len(r.Players))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		x, y := &r.Players[a], &r.Players[b]
		switch {
		case x.Winner == y.Winner:
			return cmp.Compare(y.Score, x.Score)
		case x.Winner:
			return -1
		default:
			return 1
		}
	})
	return order
}

// playerRefs returns the public name and ID of each entry of r, which is m's result.
func (v *View) playerRefs(m *Match, r *model.Result) []model.PlayerRef {
	refs := make([]model.PlayerRef, len(r.Players))
	for i := range refs {
		switch e, p := &r.Players[i], v.PlayerAt(m.Participants[i].Player); {
		case p.Hidden():
			refs[i].Hidden = true
		case p.Listed():
			refs[i].ID, refs[i].Name = p.ID, nameIn(e, p)
		default:
			refs[i].Name, refs[i].Bot = cmp.Or(e.Name, identity.DefaultName), e.Bot
		}
	}
	return refs
}

// Details returns all that is public of m.
func (v *View) Details(m *Match) model.Match {
	r := v.Result(m)
	refs, order := v.playerRefs(m, r), byScore(r)
	details := model.Match{
		MatchRow: v.MatchRow(m), Players: make([]model.RatedLine, 0, len(order)), Timeline: append([]model.ScorePoint{}, r.Timeline...),
		Events: r.Events, Logged: r.Logged, DamagedLines: r.DamagedLines, Corrected: r.Corrected, Story: r.Story(refs),
	}
	for at, plain := range scoreboardOf(r, func(entry int) bool { return refs[entry].Hidden }).Players {
		i := order[at]
		e, participant := &r.Players[i], &m.Participants[i]
		line := model.RatedLine{Line: plain, ID: refs[i].ID, Entry: i, Spells: e.Spells, PlayerStats: r.StatsOf(i)}
		if line.Name = refs[i].Name; participant.Counts && !line.Hidden {
			line.RatingBefore, line.RatingChange = participant.Before.Float(), (participant.After - participant.Before).Float()
		}
		for _, victim := range order[:len(e.Victims)] {
			line.Victims = append(line.Victims, e.Victims[victim])
		}
		details.Players = append(details.Players, line)
	}
	for i, e := range details.Events {
		details.Events[i].Player = slices.Index(order, e.Player)
	}
	return details
}
