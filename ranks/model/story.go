package model

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// eveningStarts is the time of day at which one evening ends and the next begins.
const eveningStarts = 6 * time.Hour

// EveningOf returns the Evening.Date of a match that started at this time, in its server's zone.
func EveningOf(start time.Time) string { return start.Add(-eveningStarts).Format(time.DateOnly) }

// EveningEnd returns when the evening of a date such as "2026-12-04" ends, by the clock of a server in this zone.
func EveningEnd(date string, zone *time.Location) (time.Time, error) {
	day, err := time.ParseInLocation(time.DateOnly, date, zone)
	return day.AddDate(0, 0, 1).Add(eveningStarts), err
}

// Story returns r's awards, starting line-up and roster changes. players[i] is the public name and ID of r.Players[i].
func (r *Result) Story(players []PlayerRef) Story {
	story := Story{Evening: EveningOf(r.Start), Awards: r.awards(players)}
	if !slices.ContainsFunc(r.Players, func(e Entry) bool { return len(e.Spells) > 0 }) {
		return story
	}
	story.Lineup, story.Changes = []Starter{}, []RosterChange{}
	start := r.lineupSeconds()
	for i := range r.Players {
		e := &r.Players[i]
		if first, ok := e.spellAt(start); ok {
			story.Lineup = append(story.Lineup, e.starter(players[i], first))
		}
		for _, c := range e.changes(players[i]) {
			// Everyone's last spell ends with the match.
			if c.Seconds > start && c.Seconds < r.Seconds-1 {
				story.Changes = append(story.Changes, c)
			}
		}
	}
	slices.SortStableFunc(story.Lineup, func(a, b Starter) int { return cmp.Compare(a.Team, b.Team) })
	slices.SortStableFunc(story.Changes, func(a, b RosterChange) int { return cmp.Compare(a.Seconds, b.Seconds) })
	return story
}

func (e *Entry) starter(who PlayerRef, s Spell) Starter {
	starter := Starter{Player: who, Team: s.Team}
	if e.Bot && s.Difficulty != UnknownDifficulty {
		starter.Difficulty = &s.Difficulty
	}
	return starter
}

// changes returns the start and the end of each spell, as one change where one spell follows another at once.
func (e *Entry) changes(who PlayerRef) (all []RosterChange) {
	const placedWithin = 5 // seconds; a joiner who is moved this soon counts as having joined the second team
	helped := -1
	for i, s := range e.Spells {
		begins := RosterChange{s.From, PlayerJoined, e.starter(who, s)}
		follows := i > 0 && s.From <= e.Spells[i-1].To+1
		if follows {
			all = all[:len(all)-1] // they did not leave
		}
		switch last := len(all) - 1; {
		case !follows:
			all = append(all, begins)
		case all[last].Kind == PlayerJoined && all[last].Seconds > 0 && s.From-all[last].Seconds < placedWithin:
			all[last] = begins
		case s.Team != e.Spells[i-1].Team:
			begins.Kind, helped = PlayerMoved, len(all)
			all = append(all, begins)
		case s.Difficulty != e.Spells[i-1].Difficulty:
			begins.Kind = BotRetuned
			all = append(all, begins)
		}
		all = append(all, RosterChange{s.To, PlayerLeft, begins.Starter})
	}
	if e.Helped && helped >= 0 {
		all[helped].Kind = PlayerHelped
	}
	return all
}

// awardKinds are in the order in which they are shown, each with the lowest value that earns it.
var awardKinds = []struct {
	stat  Stat
	least float64
}{
	{Score, 1}, {Kills, 1}, {Captures, 1}, {Goals, 1}, {Cores, 1}, {Objectives, 1}, {Assists, 2}, {Returns, 2}, {NodesBuilt, 2},
	{NodesDestroyed, 2}, {BestSpree, 5}, {BestMultiKill, 3}, {Headshots, 3}, {Accuracy, 0.01}, {FirstBlood, 1},
}

// GiveAwards gives each award to whichever of n players is alone at the top, unless they are hidden.
// measure returns a function that gives each player's value of one Stat.
func GiveAwards(n int, measure func(Stat) func(player int) float64, who func(player int) PlayerRef) []Award {
	awards := []Award{}
	for _, kind := range awardKinds {
		value := measure(kind.stat)
		best, most, alone := 0, math.Inf(-1), false
		for i := range n {
			if v := value(i); v >= most {
				best, most, alone = i, v, v > most
			}
		}
		if alone && most >= kind.least && !who(best).Hidden {
			awards = append(awards, Award{kind.stat, who(best), most})
		}
	}
	return awards
}

func (r *Result) awards(players []PlayerRef) []Award {
	return GiveAwards(len(r.Players), func(stat Stat) func(int) float64 {
		return func(i int) float64 { return r.Players[i].awardValue(stat) }
	}, func(i int) PlayerRef { return players[i] })
}

// awardValue returns e's value of stat. Bots win no awards.
func (e *Entry) awardValue(stat Stat) float64 {
	switch {
	case e.Bot:
		return math.Inf(-1)
	case stat == Score:
		return e.Score
	case stat == Kills:
		return float64(e.Kills)
	case stat == Accuracy:
		var shots, hits int
		for _, w := range e.Weapons {
			shots, hits = shots+w.Shots, hits+w.Hits
		}
		return HitRate(shots, hits)
	}
	return float64(e.Stats[stat])
}

// HitRate returns the share of shots that hit, or zero where there are too few shots to judge.
func HitRate(shots, hits int) float64 {
	const enough = 50
	if shots < enough {
		return 0
	}
	return min(1, math.Round(1000*float64(hits)/float64(shots))/1000)
}

// Closeness reports how even a team game was, in rounds or goals where those are worth several points.
// The margin is the gap as a share of what the better team won: 0 for a draw, 1 for a whitewash.
// A match is close if it was decided by one round, goal or point, or with a margin of at most a quarter.
// ok is false if the result cannot tell.
func (r *Result) Closeness() (margin float64, isClose, ok bool) {
	won, ok := r.wins()
	gap := math.Abs(won[0] - won[1])
	margin = gap / max(won[0], won[1], gap, 1)
	return margin, gap <= 1 || margin <= 0.25, ok && r.TeamGame && r.PlayedOut
}

// wins returns how many rounds, goals or points each team won.
func (r *Result) wins() (won [2]float64, ok bool) {
	if r.Rounds != [2]int{} {
		return [2]float64{float64(r.Rounds[0]), float64(r.Rounds[1])}, true
	}
	for _, e := range r.Events {
		if e.Kind == GoalScored && e.Team != balancer.NoTeam {
			won[e.Team.Index()]++
		}
	}
	switch {
	case won != [2]float64{}:
		return won, true
	case r.GameType == "ONS": // format 1 has no Rounds: a round is two points, or one in overtime
		return [2]float64{math.Ceil(r.TeamScores[0] / 2), math.Ceil(r.TeamScores[1] / 2)}, true
	}
	return r.TeamScores, r.GameType != "AS" // Assault's score is 1 for the winner, however the rounds went.
}
