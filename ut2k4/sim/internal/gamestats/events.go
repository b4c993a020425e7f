package gamestats

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/script"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// pingSeconds is how often OLStats logs pings.
const pingSeconds = 27

var pickups = []string{"HealthPack", "AdrenalinePickup", "ShockAmmoPickup", "FlakCannonPickup", "ShieldPack"}

// Number returns the number by which the log refers to p, or "-1" for nil.
func Number(p *world.Player) string {
	if p == nil {
		return "-1"
	}
	return strconv.Itoa(p.Num)
}

// mention reports whether a line about p, which may be nil, is to be written. Spectators are never logged,
// and bots only by OLStats, for which mention writes the lines that introduce a bot the first time.
func (l *Logger) mention(p *world.Player) bool {
	switch {
	case !l.IsOpen() || p != nil && (p.Spectator || p.IsBot() && !l.olStats):
		return false
	case p != nil && p.IsBot() && !*l.introduced.Of(p):
		*l.introduced.Of(p) = true
		l.Line("C", Number(p), p.Name)
		l.Line("G", "NameChange", Number(p), "[BOT]"+p.Name)
		l.Line("BI", Number(p), script.FormatFloat(float64(p.Difficulty)), "0.00", "0.00", "0.50", "0.00", "0.30", "0.50", "1.00", "0.00", "None")
	}
	return true
}

// statsIdentifier is GameStats.GetStatsIdentifier. Half of the people have a stats account, whose name is not their player name.
func statsIdentifier(p *model.Person) string {
	if p.Key[len(p.Key)-1]%2 == 0 {
		return p.Key + "\t\t"
	}
	return p.Key + "\tstatsuser\t0123456789abcdef"
}

// Connect logs that a human has started to play.
func (l *Logger) Connect(p *world.Player) {
	if !l.mention(p) {
		return
	}
	l.Line("C", Number(p), statsIdentifier(p.Person))
	if l.olStats {
		l.Line("PS", Number(p), p.Address()+":50000", "10000", p.Person.GlobalID)
	}
}

// Disconnect logs that a player has left, or has become a spectator.
func (l *Logger) Disconnect(p *world.Player) {
	if l.mention(p) {
		l.Line("D", Number(p))
		l.flushAccuracy(p)
	}
}

// flushAccuracy logs p's accuracy, if the logger is OLStats, and resets it.
func (l *Logger) flushAccuracy(p *world.Player) {
	for i, a := range p.Accuracy {
		if l.olStats && a.Shots > 0 {
			l.Line("PA", Number(p), world.Weapons[i].Class, strconv.Itoa(a.Shots), strconv.Itoa(a.Hits), strconv.Itoa(a.Damage))
		}
	}
	clear(p.Accuracy[:])
}

// GameEvent logs a G line. The player may be nil.
func (l *Logger) GameEvent(event string, p *world.Player, detail string) {
	if l.mention(p) {
		l.Line("G", event, Number(p), NoTabs(detail))
	}
}

// TeamEvent logs a G line whose detail is a team's index.
func (l *Logger) TeamEvent(event string, p *world.Player, team model.Team) {
	l.GameEvent(event, p, strconv.Itoa(team.Index()))
}

// Special logs first blood, a spree or a multi kill.
func (l *Logger) Special(p *world.Player, event string) {
	if !l.level.Practice && l.mention(p) {
		l.Line("P", Number(p), event)
	}
}

// Score logs points for a player.
func (l *Logger) Score(p *world.Player, points float64, reason string) {
	if !l.level.Practice && l.mention(p) {
		l.Line("S", Number(p), script.FormatFloat(points), reason)
	}
}

// TeamScore logs points for a team.
func (l *Logger) TeamScore(team model.Team, points float64, reason string) {
	l.Line("T", strconv.Itoa(team.Index()), script.FormatFloat(points), reason)
}

// Kill logs a death. The weapon is the one that the victim held.
func (l *Logger) Kill(k world.Kill, weapon string) {
	if l.level.Practice || !l.mention(k.Victim) || !l.mention(k.Killer) {
		return
	}
	tag := "K"
	if k.TeamKill() {
		tag = "TK"
	}
	l.Line(tag, Number(k.Killer), k.DamageType, Number(k.Victim), weapon)
}

// Timer writes OLStats' pings, which continue after the match has ended. It also invents a pickup
// for some of the living players, logs it and passes it to pickedUp. Call it once a second.
func (l *Logger) Timer(pickedUp func(p *world.Player, class string)) {
	tick := l.level.Tick
	if !l.olStats || tick%pingSeconds != 0 {
		return
	}
	for _, p := range l.level.Players {
		if p.IsBot() || !l.mention(p) {
			continue
		}
		l.Line("PP", Number(p), strconv.Itoa(p.Ping()))
		if p.Alive && l.level.Running() && (p.Num+tick)%2 == 0 {
			class := pickups[tick%len(pickups)]
			l.Line("I", Number(p), class)
			pickedUp(p, class)
		}
	}
}

// EndGame is GameStats.EndGame. It logs the reason and the players, best first, and the stock logger then closes its file.
// Later calls do nothing.
func (l *Logger) EndGame(reason string) {
	if l.ended {
		return
	}
	l.ended = true
	ranked := slices.DeleteFunc(slices.Clone(l.level.Players), func(p *world.Player) bool { return !l.mention(p) })
	slices.SortStableFunc(ranked, func(a, b *world.Player) int { return cmp.Or(cmp.Compare(b.Score, a.Score), a.Deaths-b.Deaths) })
	fields := []string{"EG", reason}
	for _, p := range ranked {
		fields = append(fields, Number(p))
	}
	l.Line(fields...)
	for _, p := range ranked {
		l.flushAccuracy(p)
	}
	if !l.olStats {
		l.close()
	}
}
