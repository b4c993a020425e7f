package match

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/weapons"
)

// NotCounted is the error for a readable log that holds no ranked match. Its text says why.
type NotCounted string

func (n NotCounted) Error() string { return string(n) }

// ErrFuture is for a log whose date has yet to come.
const ErrFuture NotCounted = "it is dated in the future"

const errWarmUp NotCounted = "it never got past the warm-up"

// Revision rises whenever this package reads more from the same log, or reads it better.
// The store then lets the new reading of a match replace the old.
const Revision = 2

// gameSpeed is how many game seconds pass in one second of the clock (LevelInfo.TimeDilation).
const gameSpeed = 1.1

// Withdrawal takes why the match is not counted, and returns a result that is Withdrawn if the first release may have counted it.
func (m *Match) Withdrawal(why error) ranks.Result {
	if m.play == nil || !errors.Is(why, ErrFuture) && (!errors.Is(why, errWarmUp) || m.starts < 2) {
		return ranks.Result{}
	}
	return ranks.Result{ID: m.identity.matchID(), Seconds: m.seconds(), Reading: ranks.Reading{Withdrawn: true}}
}

// Result returns the match as the scoreboard had it. The error is NotCounted where there is nothing to store.
func (m *Match) Result(minPlaySeconds, minMatchSeconds float64) (ranks.Result, error) {
	if why := m.whyNotCounted(minMatchSeconds); why != "" {
		return ranks.Result{}, why
	}
	r := ranks.Result{
		ID:           m.identity.matchID(),
		Server:       m.server.Name,
		Map:          m.game.Map,
		GameType:     m.gameType.Name,
		Start:        m.game.Time.Add(time.Duration(m.play.from/gameSpeed) * time.Second),
		Seconds:      m.seconds(),
		ClockSeconds: hundredths(m.seconds() / gameSpeed),
		PlayedOut:    m.playedOut(),
		TeamGame:     m.hasTeams() && !m.play.manyTeams,
		Reading:      ranks.Reading{Revision: Revision, Exact: m.play.exact, DamagedLines: m.checks.lineNumbers(), Corrected: m.checks.corrected},
	}
	needed := min(minPlaySeconds, r.Seconds/2)
	board := m.scoreboard()
	if len(board) > maxEntries {
		return ranks.Result{}, fmt.Errorf("%w of %d lines on a scoreboard", ErrLimit, maxEntries)
	}
	r.Players = make([]ranks.Entry, len(board))
	for i, line := range board {
		e := line.Entry
		e.Counts = !e.Bot && e.Seconds >= needed
		if !r.TeamGame {
			e.Team, e.TeamSeconds = balancer.NoTeam, [2]float64{}
			e.Winner = r.PlayedOut && slices.Contains(line.person, m.play.soleWinner)
			for i := range e.Spells {
				e.Spells[i].Team = balancer.NoTeam
			}
		}
		r.Players[i] = e
	}
	if !slices.ContainsFunc(r.Players, func(e ranks.Entry) bool { return e.Counts }) {
		return ranks.Result{}, NotCounted(fmt.Sprintf("no human played %.0f s of it (min_play_seconds)", needed))
	}
	if r.TeamGame {
		m.settleTeams(&r)
	} else {
		r.Timeline = leadersTimeline(board, r.Seconds)
	}
	if m.play.botWon { // without a winner, the top scorer would pass for one
		r.Players = append(r.Players, ranks.Entry{Name: "Unlogged bot", Bot: true, Winner: true, Seconds: r.Seconds})
	}
	m.addStatistics(&r, board)
	if arena, ok := m.mod.(arenaMaster); ok {
		arena.separateRounds(&r)
	}
	return r, r.Validate()
}

// maxEntries leaves room in a result for the bot that may have won.
const maxEntries = 1023

func (m *Match) whyNotCounted(minMatchSeconds float64) NotCounted {
	switch {
	case !m.gameType.Ranked:
		return NotCounted(m.gameType.Name + " is not ranked, for its scores are not in the log")
	case m.play == nil && m.starts == 0:
		return "the match never started"
	case m.play == nil, m.play.practice, !m.playedOut() && m.warmUp:
		return errWarmUp
	case !m.playedOut() && m.seconds() < minMatchSeconds && !m.mayHaveLostEnd():
		return NotCounted(fmt.Sprintf("it was cut short after %.0f s, and min_match_seconds is %g", math.Floor(m.seconds()), minMatchSeconds))
	}
	return ""
}

// mayHaveLostEnd is true where an unreadable line stands in the place of the EG line, after some play.
func (m *Match) mayHaveLostEnd() bool {
	return m.end == nil && m.checks.endsUnreadable && m.play.deaths+len(m.play.events) > 0
}

func (m *Match) playedOut() bool  { return m.end != nil && m.end.PlayedOut() }
func (m *Match) seconds() float64 { return hundredths(m.now - m.play.from) }

func (m *Match) hasTeams() bool {
	return m.gameType.Teams || !m.gameType.known && slices.ContainsFunc(m.all, func(c *connection) bool { return c.sure })
}

type boardLine struct {
	ranks.Entry
	person person
}

// scoreboard lists everyone who was there for some of the play, highest score first.
func (m *Match) scoreboard() []boardLine {
	board := make([]boardLine, 0, len(m.all))
	for _, p := range people(m.all) {
		if e := p.entry(m.play.from, m.now); e.Seconds > 0 || e.Score != 0 {
			board = append(board, boardLine{e, p})
		}
	}
	slices.SortStableFunc(board, func(a, b boardLine) int { return cmp.Compare(b.Score, a.Score) })
	return board
}

func (m *Match) settleTeams(r *ranks.Result) {
	scores := m.play.teamScores
	for _, c := range m.all {
		for _, s := range c.spells {
			scores[s.team] -= s.worldDeaths
		}
	}
	r.Rounds = [2]int(m.play.rounds[balancer.Red:])
	r.TeamScores = [2]float64{hundredths(scores[balancer.Red]), hundredths(scores[balancer.Blue])}
	if r.PlayedOut {
		r.Winner = m.play.winner(m.end, m.now, r.TeamScores[0], r.TeamScores[1])
	}
	traces := m.play.teamTraces
	r.Timeline = timeline([2][]trace{{traces[balancer.Red]}, {traces[balancer.Blue]}}, r.Seconds, r.TeamScores)
}

func leadersTimeline(board []boardLine, seconds float64) []ranks.ScorePoint {
	var sides [2][]trace
	var final [2]float64
	for i, line := range board[:min(2, len(board))] {
		sides[i], final[i] = line.person.traces(), line.Score
	}
	return timeline(sides, seconds, final)
}

// hundredths rounds to the log's own precision. Adding 0 turns -0 into 0.
func hundredths(x float64) float64 { return math.Round(x*100)/100 + 0 }

func withCount[Key comparable](counts map[Key]int, key Key, n int) map[Key]int {
	if n != 0 {
		if counts == nil {
			counts = map[Key]int{}
		}
		counts[key] += n
	}
	return counts
}

// addStatistics fills in a result whose players are the people on the board.
func (m *Match) addStatistics(r *ranks.Result, board []boardLine) {
	for _, c := range m.all {
		c.entry = ranks.NoPlayer
	}
	var seen [len(statNames)]bool
	hidesBots := m.hidesBots()
	for i, line := range board {
		e := &r.Players[i]
		for stat, n := range line.person.counts(hidesBots) {
			e.Stats, seen[stat] = withCount(e.Stats, statNames[stat], n), seen[stat] || n > 0
		}
		for _, c := range line.person {
			c.entry = i
			for pickup, n := range c.pickups {
				if n > 0 {
					e.Pickups = withCount(e.Pickups, m.play.pickups.names[pickup], n)
				}
			}
		}
	}
	r.Logged = []ranks.Stat{ranks.WeaponKills}
	if m.play.hasAccuracy {
		r.Logged = append(r.Logged, ranks.Accuracy)
	}
	if len(m.play.pickups.names) > 0 {
		r.Logged = append(r.Logged, ranks.Pickups)
	}
	for stat, name := range statNames {
		if stat < captures || seen[stat] || slices.Contains(objectiveStats[r.GameType], stat) {
			r.Logged = append(r.Logged, name)
		}
	}
	order := m.play.weaponOrder()
	for i, line := range board {
		r.Players[i].Weapons = line.person.weapons(m.play.weapons.names, order)
	}
	for _, k := range m.play.kills {
		if k.killer.entry == ranks.NoPlayer || k.victim.entry == ranks.NoPlayer {
			continue
		}
		e := &r.Players[k.killer.entry]
		if e.Victims == nil {
			e.Victims = make([]int, len(r.Players))
		}
		e.Victims[k.victim.entry]++
	}
	for _, e := range m.play.events {
		if e.Seconds, e.Player = hundredths(e.Seconds-m.play.from), ranks.NoPlayer; e.player != nil {
			e.Player = e.player.entry
		}
		if !r.TeamGame {
			e.Team = balancer.NoTeam
		}
		r.Events = append(r.Events, e.Event)
	}
}

// counts adds up a person's connections. Deaths by unlogged bots end sprees unseen, but the game announces every fifth kill of one.
func (p person) counts(hidesBots bool) (sum [len(statNames)]int) {
	for _, c := range p {
		for stat, n := range c.counts {
			if stat == bestSpree || stat == bestMultiKill {
				sum[stat] = max(sum[stat], n)
			} else {
				sum[stat] += n
			}
		}
		spree := c.longestSpree
		if hidesBots {
			spree = min(spree, c.counts[bestSpree]+4)
		}
		sum[bestSpree] = max(sum[bestSpree], spree)
	}
	return sum
}

// weaponOrder lists the indexes of the weapons by name.
func (s *statistics) weaponOrder() []int {
	names := s.weapons.names
	order := make([]int, len(names))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(strings.Compare(names[a].Name, names[b].Name), strings.Compare(names[a].Mode, names[b].Mode))
	})
	return order
}

// weapons gives kills to a fire mode, and shots to the weapon as a whole.
func (p person) weapons(names []weapons.Weapon, order []int) []ranks.WeaponUse {
	used := make([]ranks.WeaponUse, 0, 32) // on the stack, so that a result holds no spare room
	for _, weapon := range order {
		var sum weaponUse
		for _, c := range p {
			if weapon < len(c.weapons) {
				use := c.weapons[weapon]
				sum = weaponUse{sum.kills + use.kills, sum.deaths + use.deaths, sum.shots + use.shots, sum.hits + use.hits, sum.damage + use.damage}
			}
		}
		if sum == (weaponUse{}) {
			continue
		}
		used = append(used, ranks.WeaponUse{
			Name: names[weapon].Name, Mode: names[weapon].Mode,
			Kills: sum.kills, Deaths: sum.deaths, Shots: sum.shots, Hits: sum.hits, Damage: sum.damage,
		})
	}
	return append([]ranks.WeaponUse(nil), used...)
}
