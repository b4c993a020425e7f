package sim

import (
	"math"
	"path/filepath"
	"slices"
	"time"
)

// Match is what really happened on one map, taken from the scoreboard and not from the log. Seconds are the log's.
type Match struct {
	Map     Map
	Log     string    // the file's name, without any .tmp
	Start   time.Time // of real play, after any warm-up or practice
	Seconds float64   // after a crash, up to the last line of the log
	// Reason is the one in the EG line, and empty after a crash.
	Reason     string
	PlayedOut  bool
	TeamScores [2]float64 // red, blue
	Rounds     [2]int     // won by red and blue, in Onslaught and Assault
	Winner     Team
	Champion   string  // the key of the human who has won a free-for-all
	Bots       bool    // some played
	Players    []Score // the humans, in order of arrival
}

// Score is one key's line on the scoreboard, summed over its reconnects and its spells as a spectator.
type Score struct {
	Key, Name string
	Team      Team // the last one played on
	Points    float64
	// Rounding is the most by which the log's two decimals can make its sum differ from Points.
	Rounding    float64
	Seconds     float64
	TeamSeconds [2]float64 // red, blue; to the second of the clock
	// Deeds are what they have done, as far as the server's logger can tell: the stock one knows no accuracy, pickups or bots.
	Deeds map[Deed]int
}

// Deed is something that is counted, such as {"captures", ""}, {"kills", "DamTypeRocket"} or {"victims", key}.
type Deed struct{ Kind, Of string }

func (p *player) count(deed Deed, n int) {
	if p.line != nil && n != 0 {
		p.line.Deeds[deed] += n
	}
}

func (p *player) did(kind string) { p.count(Deed{Kind: kind}, 1) }

func (p *player) best(kind string, n int) {
	if deed := (Deed{Kind: kind}); p.line != nil {
		p.line.Deeds[deed] = max(p.line.Deeds[deed], n)
	}
}

func countGoal(kind string, scorer *player, touched []*player) {
	scorer.did(kind)
	for _, p := range touched {
		p.count(Deed{Kind: "assists"}, bit(p != scorer))
	}
}

func (l *level) countDeath(killer, victim *player, damage string, friendly bool) {
	if !l.s.cfg.OLStats && (victim.bot() || killer != nil && killer.bot()) {
		return
	}
	victim.count(Deed{"deaths", damage}, 1)
	if killer == nil || killer == victim || friendly {
		return
	}
	killer.count(Deed{"kills", damage}, 1)
	if !victim.bot() {
		killer.count(Deed{"victims", victim.person.Key}, 1)
	}
}

func (l *level) countSecond() {
	l.sheet.bots = l.sheet.bots || l.numBots > 0
	for _, p := range l.players {
		if p.line != nil && p.team != NoTeam && (p.ghost || p.line.connections == 1) {
			p.line.TeamSeconds[p.team.index()] += timeDilation
		}
	}
}

// scoresheet carries scores past the moments at which the game forgets them.
type scoresheet struct {
	open   bool
	start  time.Time
	began  float64
	lines  []*sheetLine
	rounds [3]int
	bots   bool
}

type sheetLine struct {
	Score
	connections int
	since       float64
}

// beginPlay marks the moment from which play counts.
func (l *level) beginPlay() {
	l.sheet = scoresheet{open: true, start: l.s.wallClock(), began: l.log.stamp()}
	l.renewPawns()
	for _, p := range slices.Backward(l.players) {
		if clear(p.accuracy[:]); !p.bot() && !p.onlySpectator {
			l.clockIn(p)
		}
	}
	l.s.emit(Event{Kind: MatchBegan, Roster: l.roster()})
}

func (l *level) lineOf(p *player) *sheetLine {
	for _, line := range l.sheet.lines {
		if line.Key == p.person.Key {
			return line
		}
	}
	line := &sheetLine{Score: Score{Key: p.person.Key, Name: p.name, Deeds: map[Deed]int{}}}
	l.sheet.lines = append(l.sheet.lines, line)
	return line
}

func (l *level) clockIn(p *player) {
	if !l.sheet.open {
		return
	}
	line := l.lineOf(p)
	p.line = line
	if line.connections++; line.connections == 1 {
		line.since = l.log.stamp()
		if l.Type.arena() { // Misc_Player.LoadPlayerData
			p.score, line.Points = line.Points, 0
		}
	}
}

func (l *level) clockOut(p *player) { l.clockOutAt(p, l.log.stamp()) }

func (l *level) clockOutAt(p *player, now float64) {
	if !l.sheet.open {
		return
	}
	line := l.lineOf(p)
	p.line = nil
	line.Points += p.score
	line.Team = p.team
	if p.name != defaultName {
		line.Name = p.name
	}
	if line.connections--; line.connections == 0 {
		line.Seconds += now - line.since
	}
}

func (l *level) noteRounding(p *player, points float64) {
	if l.sheet.open && !p.bot() && points != math.Trunc(points) {
		l.lineOf(p).Rounding += 0.005
	}
}

// settle closes the scoresheet, if play had begun, and keeps the match.
func (l *level) settle(reason string) {
	if !l.sheet.open {
		return
	}
	now := l.log.stamp()
	if reason == "" && l.log.file != nil {
		now = l.log.last
	}
	for _, p := range slices.Backward(l.players) {
		if !p.bot() && !p.onlySpectator {
			l.clockOutAt(p, now)
		}
	}
	l.sheet.open = false
	m := Match{
		Map: l.Map, Start: l.sheet.start, Seconds: now - l.sheet.began,
		Reason: reason, PlayedOut: l.phase == Over, TeamScores: l.teamScores(),
		Rounds: [2]int(l.sheet.rounds[Red:]), Bots: l.sheet.bots,
	}
	if l.log.path != "" {
		m.Log = filepath.Base(l.log.path)
	}
	if m.PlayedOut {
		m.Winner = l.leadingTeam()
		if best := l.leader(); best != nil && !best.bot() && !l.Type.TeamGame() {
			m.Champion = best.person.Key
		}
	}
	for _, line := range l.sheet.lines {
		m.Players = append(m.Players, line.Score)
	}
	l.s.matches = append(l.s.matches, m)
	l.s.emit(Event{Kind: MatchEnded, Team: m.Winner, Text: reason, TeamScores: m.TeamScores, Roster: l.roster()})
}

// Total is one key's games and points over many matches.
type Total struct {
	Name     string // the latest
	Games    int
	Points   float64
	Rounding float64 // see Score.Rounding
}

// Totals adds matches up by key. A match cut short counts if it ran minMatch seconds,
// and a match counts for those who played minPlay seconds or half of it.
func Totals(matches []Match, minPlay, minMatch float64) map[string]Total {
	totals := map[string]Total{}
	for _, m := range matches {
		if !m.PlayedOut && m.Seconds < minMatch {
			continue
		}
		for _, p := range m.Players {
			if p.Seconds >= min(minPlay, m.Seconds/2) {
				t := totals[p.Key]
				totals[p.Key] = Total{p.Name, t.Games + 1, t.Points + p.Points, t.Rounding + p.Rounding}
			}
		}
	}
	return totals
}
