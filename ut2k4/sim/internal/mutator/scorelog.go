package mutator

import (
	"slices"
	"strconv"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/gamestats"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/script"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// scoreLog is FairFragLog.uc. It adds FF lines to the stats log, with the true scores and teams that the game leaves out.
type scoreLog struct {
	g     *game.Game
	match *match
	off   bool // in the first release, and after the match has ended

	playing         []*world.Player
	last            world.PerPlayer[snapshot]
	started, paused bool // as of the latest frame
}

// snapshot is a player as of the latest frame. It is kept because the game resets a player who becomes a spectator.
type snapshot struct {
	playing    bool
	team       model.Team
	score      float64
	difficulty int
}

func snapshotOf(p *world.Player) snapshot { return snapshot{true, p.Team, p.Score, p.Difficulty} }

func (l *scoreLog) line(fields ...string) {
	if !l.off {
		l.g.Log.Line(append([]string{"FF"}, fields...)...)
	}
}

func (l *scoreLog) logPlayer(p *world.Player, why string) {
	last := l.last.Of(p)
	number, team, score := gamestats.Number(p), strconv.Itoa(teamNumber(last.team)), script.FormatFloat(last.score)
	if p.IsBot() {
		l.line("bot", number, team, score, why, strconv.Itoa(last.difficulty), gamestats.NoTabs(p.Name))
	} else {
		l.line("player", number, team, score, why)
	}
}

func (l *scoreLog) logScoreboard(why string) {
	for _, p := range l.playing {
		l.logPlayer(p, why)
	}
	l.line("teams", script.FormatFloat(l.g.TeamScore[model.Red]), script.FormatFloat(l.g.TeamScore[model.Blue]), why)
}

// logChanges logs what has changed since the latest frame, and the scoreboard at the start and after each round.
func (l *scoreLog) logChanges() {
	if l.off {
		return
	}
	l.logPlayerChanges()
	started, paused := !l.match.beforeStart(), l.match.betweenRounds()
	if started && !l.started {
		l.logScoreboard("start")
	}
	if paused && !l.paused {
		l.logScoreboard("round")
	}
	l.started, l.paused = started, paused
}

func (l *scoreLog) logPlayerChanges() {
	for i := len(l.playing) - 1; i >= 0; i-- {
		if p := l.playing[i]; p.Spectator {
			l.logLeaving(p)
		}
	}
	for _, p := range l.g.Players {
		if p.Spectator {
			continue
		}
		last := l.last.Of(p)
		before := *last
		switch *last = snapshotOf(p); {
		case !before.playing:
			l.playing = append(l.playing, p)
			l.logPlayer(p, "join")
		case before.team != p.Team || before.difficulty != p.Difficulty:
			l.logPlayer(p, "change")
		}
	}
}

func (l *scoreLog) logLeaving(p *world.Player) {
	last := l.last.Of(p)
	if !last.playing {
		return
	}
	if !p.Spectator {
		*last = snapshotOf(p)
	}
	l.logPlayer(p, "left")
	last.playing = false
	l.playing = slices.DeleteFunc(l.playing, func(q *world.Player) bool { return q == p })
}

// logEnd logs the final scoreboard and the winner of a free-for-all. Nothing is logged after it.
func (l *scoreLog) logEnd() {
	if l.off {
		return
	}
	l.logPlayerChanges()
	if winner := l.g.Leader(); winner != nil && l.g.Phase == model.Over && !l.g.Type.TeamGame() {
		l.line("winner", gamestats.Number(winner))
	}
	l.logScoreboard("end")
	l.off = true
}
