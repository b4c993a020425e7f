package stats

import (
	"math"
	"slices"

	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// kinds are what is counted. Tables hold them by position, so a change takes a new Version.
var kinds = [...]model.Stat{
	model.Score, model.Kills, model.Captures, model.Assists, model.Returns, model.Goals, model.NodesBuilt, model.NodesDestroyed,
	model.Cores, model.Objectives, model.Headshots, model.MultiKills, model.BestSpree, model.BestMultiKill,
	model.FirstBlood, model.Sprees, model.RoundsWon, // these have no records
	model.WeaponKills, model.Accuracy, model.Pickups, // and these no counts
}

const (
	scoreKind, killsKind = 0, 1
	recordKinds          = len(kinds) - 6
	countKinds           = len(kinds) - 3
)

// counts has a figure for each of kinds. The score is in thousandths.
type counts [countKinds]int64

func (c *counts) add(other *counts) {
	for kind, n := range other {
		if stat := kinds[kind]; stat == model.BestSpree || stat == model.BestMultiKill {
			c[kind] = max(c[kind], n)
		} else {
			c[kind] += n
		}
	}
}

func valueOf(kind int, n int64) float64 {
	if kind == scoreKind {
		return standings.Milli(n).Float()
	}
	return float64(n)
}

// A line is one human's entry in one match.
type line struct {
	*model.Entry
	seat   int
	player uint32
	match  uint32
	start  int64
	logged uint32 // a bit for each of kinds that the log could tell
	counts counts
}

func appendLines(lines []line, m *standings.Match, r *model.Result) []line {
	var logged uint32
	for kind, stat := range kinds {
		if slices.Contains(r.Logged, stat) {
			logged |= 1 << kind
		}
	}
	for i := range r.Players {
		e := &r.Players[i]
		if e.Bot {
			continue
		}
		l := line{Entry: e, seat: i, player: m.Seats[i].Player, match: m.Number, start: m.Start.Unix(), logged: logged}
		for stat, n := range e.Stats {
			if kind := slices.Index(kinds[:countKinds], stat); kind >= 0 {
				l.counts[kind] = int64(n)
			}
		}
		l.counts[scoreKind], l.counts[killsKind] = int64(math.Round(1000*e.Score)), int64(e.Kills)
		lines = append(lines, l)
	}
	return lines
}

// A mark is what one player achieved in one match.
type mark struct {
	value, start  int64
	match, player uint32
}

func (l *line) mark(value int64) mark { return mark{value, l.start, l.match, l.player} }

// beats says whether m is the better. Of equals the earlier is, and nothing is no achievement.
func (m mark) beats(other mark) bool {
	if m.value != other.value {
		return m.value > other.value
	}
	return m.value > 0 && (m.start < other.start || m.start == other.start && m.player < other.player)
}

func markFields(c *storage.Codec, m *mark) {
	if storage.Uint(c, &m.value); m.value > 0 {
		storage.Uint(c, &m.start)
		storage.Uint(c, &m.match)
		storage.Uint(c, &m.player)
	}
}

// A podium holds the best marks, best first, each of another player.
type podium []mark

// More are kept than shown, because hiding a player rebuilds nothing.
const shownMarks, keptMarks = 3, 6

func (p *podium) offer(m mark) {
	marks := *p
	if m.value <= 0 || len(marks) == keptMarks && !m.beats(marks[keptMarks-1]) {
		return
	}
	if own := slices.IndexFunc(marks, func(old mark) bool { return old.player == m.player }); own >= 0 {
		if !m.beats(marks[own]) {
			return
		}
		marks = slices.Delete(marks, own, own+1)
	}
	marks = marks[:min(len(marks), keptMarks-1)]
	at := len(marks)
	for at > 0 && m.beats(marks[at-1]) {
		at--
	}
	*p = slices.Insert(marks, at, m)
}

func (p *podium) merge(other podium) {
	for _, m := range other {
		p.offer(m)
	}
}

func podiumFields(c *storage.Codec, p *podium) { storage.Values(c, (*[]mark)(p), markFields) }

// holders returns the best n whose players are public.
func (p podium) holders(v *standings.View, kind, n int) (holders []model.RecordHolder) {
	for _, m := range p {
		if player := v.PlayerAt(m.player); player.Listed() && len(holders) < n {
			holders = append(holders, model.RecordHolder{Player: refOf(player), Value: valueOf(kind, m.value), Match: v.Match(m.match).MatchInfo})
		}
	}
	return holders
}

// An arsenal sums up the use of each weapon and fire mode.
type arsenal []model.WeaponUse

func (a *arsenal) add(uses []model.WeaponUse) {
	for i := range uses {
		use := &uses[i]
		sum := itemFor((*[]model.WeaponUse)(a), model.WeaponUse{Name: use.Name, Mode: use.Mode},
			func(w *model.WeaponUse) bool { return w.Name == use.Name && w.Mode == use.Mode })
		sum.Kills += use.Kills
		sum.Deaths += use.Deaths
		sum.Shots += use.Shots
		sum.Hits += use.Hits
		sum.Damage += use.Damage
	}
}

func (a *arsenal) fields(c *storage.Codec) {
	storage.Values(c, (*[]model.WeaponUse)(a), func(c *storage.Codec, w *model.WeaponUse) {
		c.Word(&w.Name)
		c.Word(&w.Mode)
		for _, n := range [...]*int{&w.Kills, &w.Deaths, &w.Shots, &w.Hits, &w.Damage} {
			storage.Uint(c, n)
		}
	})
}
