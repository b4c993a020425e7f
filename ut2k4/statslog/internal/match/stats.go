package match

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/weapons"
)

// Limits on one result. Any further kinds of weapon or pickup are counted as "Other".
const (
	maxEvents  = 512
	maxWeapons = 128
	maxPickups = 64
)

// The indexes of playerStats.counts. Those before captures exist in every game type.
const (
	firstBlood = iota
	headshots
	sprees
	multiKills
	bestSpree
	bestMultiKill
	captures
	assists
	returns
	goals
	nodesBuilt
	nodesDestroyed
	cores
	objectives
)

var statNames = [...]ranks.Stat{
	firstBlood: ranks.FirstBlood, headshots: ranks.Headshots, sprees: ranks.Sprees, multiKills: ranks.MultiKills,
	bestSpree: ranks.BestSpree, bestMultiKill: ranks.BestMultiKill,
	captures: ranks.Captures, assists: ranks.Assists, returns: ranks.Returns, goals: ranks.Goals,
	nodesBuilt: ranks.NodesBuilt, nodesDestroyed: ranks.NodesDestroyed, cores: ranks.Cores, objectives: ranks.Objectives,
}

// objectiveStats are the counts that a game type has in addition to those for kills.
var objectiveStats = map[string][]int{
	"CTF": {captures, assists, returns}, "iCTF": {captures, assists, returns}, "VCTF": {captures, assists, returns},
	"BR": {goals, assists}, "DOM": {goals}, "ONS": {nodesBuilt, nodesDestroyed, cores}, "AS": {objectives},
}

// playerStats is what one connection has done since the start of play, besides scoring.
type playerStats struct {
	counts   [len(statNames)]int
	pickups  []int32       // by index in statistics.pickups
	frags    []weaponFrags // by index in statistics.weapons
	accuracy []weaponAccuracy
	reported []string // the weapons whose accuracy was logged after the end

	spree, spreeRound, longestSpree int     // counted from the logged kills and deaths
	scoredAt, assistedAt            float64 // when they last scored a goal, and an assist
}

// statistics is what a match's players have done to one another.
type statistics struct {
	weapons     catalog[weapons.Weapon]
	pickups     catalog[string]
	deaths      int
	kills       []enemyKill
	hasAccuracy bool
	events      []matchEvent
	round       int // rises whenever everyone respawns, which ends all sprees

	scorer matchEvent // the player who has just scored, if their line comes before the team's
}

// enemyKill holds the index of each connection.
type enemyKill struct{ killer, victim uint16 }

type weaponFrags struct{ kills, deaths int32 }

// weaponAccuracy is the sum of the PA lines for the weapon with an index in statistics.weapons.
type weaponAccuracy struct{ weapon, shots, hits, damage int }

// matchEvent is a ranks.Event with the log's time, and a connection for its player.
type matchEvent struct {
	ranks.Event
	player *connection
}

// catalog gives an index to each weapon or pickup in a log. Several classes can have one name, and so one index.
type catalog[Name comparable] struct {
	names   []Name
	byClass map[string]int
}

func (c *catalog[Name]) index(class string, limit int, nameOf func(string) Name) int {
	if i, ok := c.byClass[class]; ok {
		return i
	}
	if c.byClass == nil {
		c.names, c.byClass = make([]Name, 0, 32), make(map[string]int, 32)
	}
	if len(c.byClass) >= limit-1 && class != "Other" {
		return c.index("Other", limit, nameOf)
	}
	name := nameOf(logtext.Display(class))
	i := slices.Index(c.names, name)
	if i < 0 {
		i, c.names = len(c.names), append(c.names, name)
	}
	c.byClass[class] = i
	return i
}

func (s *statistics) countDeath(killer, victim *connection, damageType string) {
	weapon := s.weapons.index(damageType, maxWeapons, weapons.Of)
	victim.spree = 0
	victim.fragsBy(weapon).deaths++
	s.deaths++
	if killer == nil {
		return
	}
	killer.fragsBy(weapon).kills++
	s.kills = append(s.kills, enemyKill{killer.index, victim.index})
	if s.weapons.names[weapon].Mode == weapons.Headshot {
		killer.counts[headshots]++
	}
}

func (s *playerStats) fragsBy(weapon int) *weaponFrags {
	s.frags = growTo(s.frags, weapon)
	return &s.frags[weapon]
}

// growTo extends a list so that it has an index. It adds enough for the usual number of kinds, so most lists grow only once.
func growTo[T any](list []T, index int) []T {
	if index < len(list) {
		return list
	}
	return append(list, make([]T, index+24-len(list))...)
}

// countScore updates the counts for the reason of an S line. An objective counts for everyone who had a share in it.
func (s *statistics) countScore(at float64, reason string, c *connection) {
	switch reason {
	case "frag":
		if c.spreeRound != s.round {
			c.spree, c.spreeRound = 0, s.round
		}
		c.spree++
		c.longestSpree = max(c.longestSpree, c.spree)
	case "flag_cap_final":
		s.countGoal(at, captures, c)
	case "ball_cap_final", "ball_thrown_final", "dom_score":
		s.countGoal(at, goals, c)
	case "flag_cap_assist", "ball_score_assist":
		if c.scoredAt != at {
			c.counts[assists]++
			c.assistedAt = at
		}
	case "Objective_Completed":
		c.counts[objectives]++
	case "red_powernode_constructed", "blue_powernode_constructed":
		c.counts[nodesBuilt]++
	default:
		if strings.HasSuffix(reason, "_powernode_destroyed") {
			c.counts[nodesDestroyed]++
		} else if strings.HasSuffix(reason, "_powercore_destroyed") {
			c.counts[cores]++
		}
	}
}

// countGoal counts a capture or a goal. Several lines can name its scorer, and it counts once.
func (s *statistics) countGoal(at float64, stat int, c *connection) {
	if c.scoredAt == at {
		return
	}
	c.scoredAt = at
	c.counts[stat]++
	if c.assistedAt == at && c.counts[assists] > 0 { // the game gives the scorer an assist too
		c.counts[assists]--
	}
	switch last := s.lastEvent(); {
	case last == nil || last.Seconds != at || last.Team != c.team || last.Kind != ranks.FlagCaptured && last.Kind != ranks.GoalScored:
		s.scorer = matchEvent{ranks.Event{Seconds: at, Team: c.team}, c}
	case last.player == nil:
		last.player = c
	}
}

// goal adds the event for a team's capture or goal.
func (s *statistics) goal(at float64, kind ranks.EventKind, team balancer.Team) {
	var scorer *connection
	if s.scorer.Seconds == at && s.scorer.Team == team {
		scorer = s.scorer.player
	}
	s.addEvent(at, kind, team, scorer, "")
}

func (s *statistics) addEvent(at float64, kind ranks.EventKind, team balancer.Team, c *connection, detail string) {
	if len(s.events) == maxEvents { // keep the latest, which may have decided the match
		s.events = s.events[:maxEvents-1]
	}
	s.events = append(s.events, matchEvent{ranks.Event{Seconds: at, Kind: kind, Team: team, Detail: detail}, c})
}

func (s *statistics) lastEvent() *matchEvent {
	if len(s.events) == 0 {
		return nil
	}
	return &s.events[len(s.events)-1]
}

// special counts each spree and each multi-kill once, though the game logs every step of them.
func (p *play) special(at float64, e *event.Special, c *connection) {
	const longest = 10_000
	if p == nil || c == nil {
		return
	}
	name, step, _ := strings.Cut(e.Name, "_")
	level, _ := strconv.Atoi(step)
	switch {
	case e.Name == "first_blood":
		c.counts[firstBlood] = 1
		p.addEvent(at, ranks.FirstKill, c.team, c, "")
	case level < 1 || level > longest:
	case name == "spree":
		c.countStep(sprees, level, bestSpree, 5*level)
	case name == "multikill":
		c.countStep(multiKills, level, bestMultiKill, level+1)
	}
}

// countStep counts a run of kills at its first level, and keeps the most kills in one run.
func (s *playerStats) countStep(stat, level, best, kills int) {
	if level == 1 {
		s.counts[stat]++
	}
	s.counts[best] = max(s.counts[best], kills)
}

func (p *play) gameEvent(at float64, e *event.GameEvent, c *connection) {
	if p == nil {
		return
	}
	switch e.Name {
	case "flag_captured":
		p.countGoal(at, captures, c)
	case "flag_returned":
		c.counts[returns]++
	case "ObjectiveCompleted_Trophy": // its detail is the priority, the time and the text
		words := strings.SplitN(e.Detail, " ", 3)
		p.addEvent(at, ranks.ObjectiveDone, c.team, c, strings.Join(words[min(2, len(words)):], ""))
	}
}

func (p *play) pickup(e *event.Pickup, c *connection) {
	if p != nil && c != nil {
		i := p.pickups.index(e.Class, maxPickups, weapons.Pickup)
		c.pickups = growTo(c.pickups, i)
		c.pickups[i]++
	}
}

func (p *play) accuracy(e *event.Accuracy, c *connection) {
	if p == nil || c == nil {
		return
	}
	weapon := p.weapons.index(e.Weapon, maxWeapons, weapons.Of)
	i := slices.IndexFunc(c.accuracy, func(a weaponAccuracy) bool { return a.weapon == weapon })
	if i < 0 {
		i, c.accuracy = len(c.accuracy), append(c.accuracy, weaponAccuracy{weapon: weapon})
	}
	sum := &c.accuracy[i]
	sum.shots, sum.hits, sum.damage = sum.shots+e.Shots, sum.hits+e.Hits, sum.damage+e.Damage
	p.hasAccuracy = true
}

// finalAccuracy handles a PA line after the end. If it is written again when the player leaves, it counts once.
func (p *play) finalAccuracy(e *event.Accuracy, c *connection) {
	if p == nil || c == nil || slices.Contains(c.reported, e.Weapon) || len(c.reported) == maxWeapons {
		return
	}
	c.reported = append(c.reported, e.Weapon)
	p.accuracy(e, c)
}
