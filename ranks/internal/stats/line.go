package stats

import (
	"math"
	"slices"
	"unique"

	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// kinds lists the statistics. The tables store them by index, so any change needs a new Version.
var kinds = [...]model.Stat{
	model.Score, model.Kills, model.Captures, model.Assists, model.Returns, model.Goals, model.NodesBuilt, model.NodesDestroyed,
	model.Cores, model.Objectives, model.Headshots, model.MultiKills, model.BestSpree, model.BestMultiKill,
	model.FirstBlood, model.Sprees, model.RoundsWon, // counted, but have no records
	model.WeaponKills, model.Accuracy, model.Pickups, // neither; only used in line.logged
}

const (
	scoreKind, killsKind             = 0, 1
	bestSpreeKind, bestMultiKillKind = 12, 13
	recordKinds                      = len(kinds) - 6
	countKinds                       = len(kinds) - 3
)

// counts has a value for each of the first countKinds of kinds. The score is in thousandths.
type counts [countKinds]int64

func (c *counts) add(other *counts) {
	for kind, n := range other {
		if kind == bestSpreeKind || kind == bestMultiKillKind {
			c[kind] = max(c[kind], n)
		} else {
			c[kind] += n
		}
	}
}

// valueOf converts a value of counts to its public unit.
func valueOf(kind int, n int64) float64 {
	if kind == scoreKind {
		return standings.Milli(n).Float()
	}
	return float64(n)
}

// A line is one human's entry in one match.
type line struct {
	*model.Entry
	entry   int // the index in Match.Participants
	player  uint32
	match   uint32
	start   int64
	logged  uint32 // a bit for each of kinds that the log records
	counts  counts
	weapons weaponSums
}

// A lineReader turns matches into lines. It reuses its memory, so they are only valid until the next match is read.
// The zero value is ready to use.
type lineReader struct {
	match  standings.Match
	result model.Result
	lines  []line
	modes  map[weaponName]fireMode // a cache, since it is quicker than unique.Make
}

// read returns the match with this number and its humans' lines.
// If player is not 0 it is quicker, but only that player's lines are complete.
func (rd *lineReader) read(v *standings.View, number, player uint32) (*standings.Match, []line) {
	m := v.ReadMatch(number, &rd.match)
	return m, rd.linesOf(m, v.ReadResult(m, player, &rd.result))
}

func (rd *lineReader) sumOf(w *model.WeaponUse) modeSum {
	name := weaponName{w.Name, w.Mode}
	mode, known := rd.modes[name]
	if !known {
		if rd.modes == nil {
			rd.modes = map[weaponName]fireMode{}
		}
		mode = unique.Make(name)
		rd.modes[name] = mode
	}
	return modeSum{mode, uint64(w.Shots), uint64(w.Damage), uint32(w.Kills), uint32(w.Deaths), uint32(w.Hits)}
}

func (rd *lineReader) linesOf(m *standings.Match, r *model.Result) []line {
	lines := slices.Grow(rd.lines[:0], len(r.Players))
	var logged uint32
	for kind, stat := range kinds {
		if slices.Contains(r.Logged, stat) {
			logged |= 1 << kind
		}
	}
	for i := range min(len(r.Players), len(m.Participants)) { // they differ if a damaged record has failed the transaction
		e := &r.Players[i]
		if e.Bot {
			continue
		}
		lines = lines[:len(lines)+1]
		l := &lines[len(lines)-1]
		*l = line{Entry: e, entry: i, player: m.Participants[i].Player, match: m.Number, start: m.Start.Unix(), logged: logged, weapons: l.weapons[:0]}
		for j := range e.Weapons {
			l.weapons = append(l.weapons, rd.sumOf(&e.Weapons[j]))
		}
		for stat, n := range e.Stats {
			if kind := slices.Index(kinds[:countKinds], stat); kind >= 0 {
				l.counts[kind] = int64(n)
			}
		}
		l.counts[scoreKind], l.counts[killsKind] = int64(math.Round(1000*e.Score)), int64(e.Kills)
	}
	rd.lines = lines
	return lines
}
