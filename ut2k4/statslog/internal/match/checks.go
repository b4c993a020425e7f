package match

import (
	"fmt"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
)

// checker finds the damaged lines that can still be parsed, by comparing each line with those around it.
type checker struct {
	report      *DamageReport
	wrongPoints []int // the lines that get the usual points, as found by an earlier pass

	afterUnreadable bool // no line of play has followed the latest unreadable line
	expected        expectation
	lastFrag        event.Score // the latest point that followed its K line
	lastFragAt      float64
	lastScore       event.Score // the latest other score since a K line
	lastScoreAt     float64
	unknownPlayers  []int
	garbledClasses  map[string]bool // caches looksGarbled
}

func (k *checker) unreadable(line int, err error) error {
	k.expected, k.afterUnreadable = expectation{}, err != ErrHole //nolint:errorlint // never wrapped
	return k.report.addUnreadable(line, err)
}

// expectation is an S or T line that must follow a kill, with the same time.
type expectation struct {
	reason   string // empty for none
	who      int    // a player or a team; negative if unknown
	at       float64
	from, to int // lines
}

// inspect checks an event before the match applies it.
func (k *checker) inspect(m *Match, line int, ev event.Event) {
	if k.expected.reason != "" && (isKill(ev) || m.now != k.expected.at) {
		if k.expected.to == k.expected.from {
			k.expected.to = line
		}
		k.report.suspect(missingLine, k.expected.from, k.expected.to, "this line and the next do not agree on a kill")
		k.expected = expectation{}
	}
	switch e := ev.(type) {
	case *event.Other:
		return
	case *event.Accuracy:
		k.class(line, e.Weapon)
		return
	case *event.Pickup:
		k.class(line, e.Class)
	case *event.Kill:
		k.kill(m, line, e)
	case *event.Score:
		k.score(m, line, e)
	case *event.TeamScore:
		k.teamScore(m, line, e)
	case *event.Special:
		k.word(line, e.Name)
	case *event.GameEvent:
		k.gameEvent(line, e)
	case *event.EndGame:
		k.endGame(line, e)
	}
	k.afterUnreadable = false
}

// kill expects the point for a kill, which GameInfo.Killed logs right after the K line.
func (k *checker) kill(m *Match, line int, e *event.Kill) {
	k.lastScore = event.Score{}
	k.class(line, e.DamageType)
	k.player(m, line, e.Killer)
	k.player(m, line, e.Victim)
	switch {
	case e.TeamMate || m.play == nil:
	case e.Killer == e.Victim || e.Killer == event.Nobody:
		k.expected = expectation{"self_frag", e.Victim, m.now, line, line}
	case m.player(e.Killer) != nil:
		k.expected = expectation{"frag", e.Killer, m.now, line, line}
	}
	if m.gameType.isTeamArena() && e.Killer == event.Nobody || m.gameType.isClanArena() { // these mods' ScoreKill logs no point
		k.expected = expectation{}
	}
}

func (k *checker) score(m *Match, line int, e *event.Score) {
	k.player(m, line, e.Player)
	e.Points = k.points(line, e.Reason, e.Points)
	switch {
	case k.meetsExpectation(line, e.Reason, e.Player):
		k.lastFrag, k.lastFragAt = *e, m.now
		if c := m.player(e.Player); c != nil && e.Reason == "frag" && m.gameType.Name == "TDM" {
			k.expected = expectation{"tdm_frag", c.provenTeam().Index(), m.now, line, line}
		}
	case e.Reason != "frag":
		// Some lines can really come twice: damage and a mod's awards are logged point by point,
		// and one player can hold both domination points.
		if m.now == k.lastScoreAt && *e == k.lastScore && slices.Contains(knownWords, e.Reason) && e.Reason != "EnemyDamage" && e.Reason != "dom_score" {
			k.report.suspect(extraLine, line, line, "it repeats the line before")
		}
		k.lastScore, k.lastScoreAt = *e, m.now
	case m.now == k.lastFragAt && e.Player == k.lastFrag.Player:
		k.report.suspect(extraLine, line, line, "it gives a second point for one kill")
	default:
		k.report.botScored = true
	}
}

func (k *checker) teamScore(m *Match, line int, e *event.TeamScore) {
	e.Points = k.points(line, e.Reason, e.Points)
	switch {
	case balancer.TeamAt(e.Team) == balancer.NoTeam && m.gameType.known:
		k.report.add(line, line, fmt.Sprintf("%s has no team %d", m.gameType.Name, e.Team))
	case k.meetsExpectation(line, e.Reason, e.Team), m.gameType.Name != "TDM", e.Reason != "tdm_frag":
	case m.now == k.lastFragAt:
		k.report.suspect(extraLine, line, line, "it gives a second point for one kill")
	default:
		k.report.botScored = true
	}
}

// meetsExpectation reports whether a line is the expected one, and if so clears the expectation.
func (k *checker) meetsExpectation(line int, reason string, who int) bool {
	if k.expected.to = line; k.expected.reason != reason || k.expected.who != who && k.expected.who >= 0 {
		return false
	}
	k.expected = expectation{}
	k.report.wholeKills++
	return true
}

func (k *checker) player(m *Match, line, number int) {
	if number != event.Nobody && m.latest(number) == nil && len(k.unknownPlayers) <= maxAnomalies && !slices.Contains(k.unknownPlayers, number) {
		k.unknownPlayers = append(k.unknownPlayers, number)
		k.report.suspect(unknownPlayer, line, line, fmt.Sprintf("player %d has not connected", number))
	}
}

// fixedAwards are the reasons that the stock game always logs with the same points.
var fixedAwards = [...]struct {
	reason string
	points float64
}{
	{"frag", 1}, {"tdm_frag", 1}, {"self_frag", -1}, {"critical_frag", 1}, {"team_protect_frag", 1},
	{"flag_cap", 1}, {"flag_cap_final", 5}, {"flag_cap_1st_touch", 5}, {"dom_score", 5}, {"dom_teamscore", 1},
}

// points returns the points that a line counts for. Unusual points are replaced only where a K line proves what they should be.
func (k *checker) points(line int, reason string, points float64) float64 {
	for i := range fixedAwards {
		switch award, seen := &fixedAwards[i], &k.report.awards[i]; {
		case reason != award.reason:
			continue
		case points == award.points:
			seen.usual++
		case len(seen.unusual) <= maxAnomalies:
			cause := fmt.Sprintf("%s is worth %g elsewhere in this log, not %g", reason, award.points, points)
			seen.unusual = append(seen.unusual, logtext.Damage{From: line, To: line, Cause: cause})
			if reason == k.expected.reason && slices.Contains(k.wrongPoints, line) {
				return award.points
			}
		}
		return points
	}
	k.word(line, reason)
	return points
}
