package rating_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// scenario describes a simulated community. Skill is hidden from the ratings and is about 1 for a typical player.
type scenario struct {
	name  string
	skill func(r *rand.Rand) float64
	// score is what a player makes in the given share of a match, in units of an ordinary whole match.
	score      func(r *rand.Rand, skill, opponents, share float64, mode gameMode) float64
	attendance func(r *rand.Rand, rank int) float64
	decisive   float64 // log odds of winning for a team that is better by one typical player per head
	drift      float64 // standard deviation of the relative change in everyone's skill at each match
	learning   float64 // share of their skill that a third of the players lack at first, and gain by playing
	// alike players have no habits: none has a favourite game type or is late more often than another.
	// That is the best case for average score.
	alike bool
}

type gameMode struct {
	name                   string
	seconds, points, noise float64
}

var gameModes = []gameMode{{"CTF", 1200, 60, 0.35}, {"TDM", 900, 25, 0.25}, {"ONS", 1500, 110, 0.45}}

func bellSkill(r *rand.Rand) float64   { return max(0.15, 1+0.35*r.NormFloat64()) }
func skewedSkill(r *rand.Rand) float64 { return math.Exp(0.4*r.NormFloat64() - 0.08) }

func zipfAttendance(_ *rand.Rand, rank int) float64 { return math.Pow(float64(rank+1), -0.8) }
func skewedAttendance(r *rand.Rand, _ int) float64  { return math.Exp(r.NormFloat64()) }

// multiplied scores have a good or bad day as a factor, however long the player stays.
func multiplied(r *rand.Rand, skill, opponents, share float64, mode gameMode) float64 {
	return share * skill / opponents * math.Exp(mode.noise*r.NormFloat64()-mode.noise*mode.noise/2)
}

// added scores have the same luck for the weak as for the strong, and can be negative.
func added(r *rand.Rand, skill, opponents, share float64, mode gameMode) float64 {
	return share*(1+skill-opponents) + mode.noise*math.Sqrt(share)*r.NormFloat64()
}

// counted scores are Poisson counts of few events, whoever the opponents are.
func counted(r *rand.Rand, skill, _, share float64, mode gameMode) float64 {
	perMatch, events := 1/(mode.noise*mode.noise), 0.0
	for t := r.ExpFloat64(); t < skill*share*perMatch; t += r.ExpFloat64() {
		events++
	}
	return events / perMatch
}

var scenarios = []scenario{
	{name: "multiplied", skill: skewedSkill, score: multiplied, attendance: zipfAttendance, decisive: 6},
	{name: "added", skill: bellSkill, score: added, attendance: skewedAttendance, decisive: 4},
	{name: "counted", skill: skewedSkill, score: counted, attendance: skewedAttendance, decisive: 10},
	{name: "drifting", skill: skewedSkill, score: multiplied, attendance: skewedAttendance, decisive: 6, drift: 0.01},
	{name: "learning", skill: bellSkill, score: counted, attendance: zipfAttendance, decisive: 6, learning: 0.5},
	{name: "alike", skill: skewedSkill, score: multiplied, attendance: zipfAttendance, decisive: 6, alike: true},
}

// steadyScenarios have one kind of score each, and skills that do not change.
var steadyScenarios = scenarios[:3]

type member struct {
	name              string
	talent, lacking   float64
	attendance        float64
	favourite         string  // the game type that they are four times as likely to turn up for
	lateness          float64 // their chance of playing only part of a match
	totalScore, games float64
	rating            rating.Player
}

func (m *member) skill() float64 { return m.talent * (1 - m.lacking) }

func (m *member) attendanceIn(mode gameMode) float64 {
	if mode.name == m.favourite {
		return 4 * m.attendance
	}
	return m.attendance
}

// community is 150 players on one server.
type community struct {
	scenario
	random  *rand.Rand
	members []*member
	model   rating.Model
	now     time.Time
}

func newCommunity(w scenario, seed uint64) *community {
	c := &community{scenario: w, random: rand.New(rand.NewPCG(seed, 1)), now: time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)}
	for i := range 150 {
		m := &member{name: strconv.Itoa(i), talent: w.skill(c.random), attendance: w.attendance(c.random, i), lateness: 0.2}
		if !w.alike {
			m.favourite, m.lateness = gameModes[c.random.IntN(len(gameModes))].name, 0.8*math.Pow(c.random.Float64(), 3)
		}
		if i%3 == 0 {
			m.lacking = w.learning
		}
		c.members = append(c.members, m)
	}
	return c
}

// gather picks who turns up, and the game type.
func (c *community) gather(count int) (present []*member, mode gameMode) {
	mode = gameModes[c.random.IntN(len(gameModes))]
	total := 0.0
	for _, m := range c.members {
		total += m.attendanceIn(mode)
	}
	for len(present) < count {
		at := c.random.Float64() * total
		i := slices.IndexFunc(c.members, func(m *member) bool { at -= m.attendanceIn(mode); return at <= 0 })
		if i >= 0 && !slices.Contains(present, c.members[i]) {
			present = append(present, c.members[i])
		}
	}
	return present, mode
}

// evenCount is 8 to 16 players.
func (c *community) evenCount() int { return 8 + 2*c.random.IntN(5) }

func (c *community) estimate(m *member, mode gameMode) rating.Estimate {
	return c.model.Estimate(m.rating, mode.name, c.now)
}

// draw makes teams as the server does: Fair on the rating, the other strategies on average score.
func (c *community) draw(present []*member, mode gameMode, strategy balancer.Strategy) (teams [2][]*member) {
	players := make([]balancer.Player, len(present))
	for i, m := range present {
		players[i] = balancer.Player{Name: m.name, Skill: 10, Newcomer: m.games == 0}
		if strategy == balancer.Fair {
			players[i].Skill = c.estimate(m, mode).Value
		} else if m.games > 0 {
			players[i].Skill = m.totalScore / m.games
		}
	}
	settings := balancer.DefaultSettings()
	settings.Strategy = strategy
	lineup, err := balancer.Draw(players, settings)
	if err != nil {
		panic(err)
	}
	for i, team := range lineup.Teams {
		teams[team-balancer.Red] = append(teams[team-balancer.Red], present[i])
	}
	return teams
}

// play makes a result, with red's entries first. One player in five joins late or leaves early.
func (c *community) play(teams [2][]*member, mode gameMode) rating.Match {
	match := rating.Match{GameType: mode.name, Start: c.now, Seconds: mode.seconds * (0.6 + 0.4*c.random.Float64()), Outcome: rating.BlueWon}
	var strength [2]float64
	for side, team := range teams {
		opponents := totalSkill(teams[1-side]) / float64(len(teams[1-side]))
		for _, m := range team {
			share := 1.0
			if c.random.Float64() < m.lateness {
				share = 0.15 + 0.7*c.random.Float64()
			}
			entry := rating.Entry{Player: &m.rating, Seconds: share * match.Seconds}
			entry.TeamSeconds[side] = entry.Seconds
			entry.Score = math.Round(mode.points * c.score(c.random, m.skill(), opponents, entry.Seconds/mode.seconds, mode))
			match.Entries = append(match.Entries, entry)
			strength[side] += share * m.skill()
		}
	}
	lead := (strength[0] - strength[1]) / (float64(len(match.Entries)) / 2)
	if c.random.Float64() < 1/(1+math.Exp(-c.decisive*lead)) {
		match.Outcome = rating.RedWon
	}
	return match
}

// record learns from a match that play made for these teams, and moves on to the next.
func (c *community) record(teams [2][]*member, match rating.Match) {
	c.model.Update(match)
	for i, m := range slices.Concat(teams[0], teams[1]) {
		m.totalScore += match.Entries[i].Score
		m.games++
		m.lacking *= 0.96
	}
	if c.drift > 0 {
		for _, m := range c.members {
			m.talent *= math.Exp(c.drift * c.random.NormFloat64())
		}
	}
	c.now = c.now.Add(30 * time.Minute)
	if c.random.IntN(8) == 0 {
		c.now = c.now.Add(20 * time.Hour)
	}
}

func (c *community) run(matches int, strategy balancer.Strategy) {
	for range matches {
		present, mode := c.gather(c.evenCount())
		teams := c.draw(present, mode, strategy)
		c.record(teams, c.play(teams, mode))
	}
}

func totalSkill(team []*member) (total float64) {
	for _, m := range team {
		total += m.skill()
	}
	return total
}
