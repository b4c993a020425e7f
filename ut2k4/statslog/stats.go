package statslog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/weapons"
)

// Limits on what one result tells. Kinds of weapon or pickup past them are counted as "Other".
const (
	maxEvents  = 512
	maxWeapons = 128
	maxPickups = 64
)

// The places in connection.counts.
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

// objectiveStats are the counts that a game type has, besides those of fighting.
var objectiveStats = map[string][]int{
	"CTF": {captures, assists, returns}, "iCTF": {captures, assists, returns}, "VCTF": {captures, assists, returns},
	"BR": {goals, assists}, "DOM": {goals}, "ONS": {nodesBuilt, nodesDestroyed, cores}, "AS": {objectives},
}

// playerStats is what one connection has done since the start of play, besides scoring.
type playerStats struct {
	counts   [len(statNames)]int
	pickups  []int    // by index in statistics.pickups
	reported []string // the weapons whose accuracy was logged after the end

	spree, spreeRound, longestSpree int // by the kills and deaths that are logged
	scoredAt, assistedAt            float64
}

// statistics is what a match's players have done to one another.
type statistics struct {
	weapons catalogue[weapons.Weapon]
	pickups catalogue[string]
	deaths  []death
	shots   []shots
	events  []storyEvent
	round   int // it rises whenever everyone is given a new life

	scorer storyEvent // who has scored, where that is logged before the team's point
}

type death struct {
	killer, victim *connection // the killer is nil unless it was an enemy
	weapon         int
}

type shots struct {
	player              *connection
	weapon              int
	fired, hits, damage int
}

// storyEvent is a ranks.Event with the log's time, and a connection for its player.
type storyEvent struct {
	ranks.Event
	player *connection
}

// catalogue numbers the names that a log's classes stand for.
type catalogue[Name comparable] struct {
	names   []Name
	byClass map[string]int
}

func (c *catalogue[Name]) index(class string, limit int, nameOf func(string) Name) int {
	if i, ok := c.byClass[class]; ok {
		return i
	}
	if c.byClass == nil {
		c.byClass = map[string]int{}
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
	s.deaths = append(s.deaths, death{killer, victim, weapon})
	victim.spree = 0
	if killer != nil && s.weapons.names[weapon].Mode == weapons.Headshot {
		killer.counts[headshots]++
	}
}

// countScore counts what an S line is for. An objective counts for everyone who had a share in it.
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

// countGoal is called for each of the lines that name the scorer of one capture or goal.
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
		s.scorer = storyEvent{ranks.Event{Seconds: at, Team: c.team}, c}
	case last.player == nil:
		last.player = c
	}
}

func (s *statistics) goal(at float64, kind ranks.EventKind, team balancer.Team) {
	var scorer *connection
	if s.scorer.Seconds == at && s.scorer.Team == team {
		scorer = s.scorer.player
	}
	s.story(at, kind, team, scorer, "")
}

func (s *statistics) story(at float64, kind ranks.EventKind, team balancer.Team, c *connection, detail string) {
	if len(s.events) == maxEvents { // the last one decides a match
		s.events = s.events[:maxEvents-1]
	}
	s.events = append(s.events, storyEvent{ranks.Event{Seconds: at, Kind: kind, Team: team, Detail: detail}, c})
}

func (s *statistics) lastEvent() *storyEvent {
	if len(s.events) == 0 {
		return nil
	}
	return &s.events[len(s.events)-1]
}

// special counts each spree and each multi-kill once, though the game logs every step of them.
func (p *play) special(at float64, e *Special, c *connection) {
	const longest = 10_000
	if p == nil || c == nil {
		return
	}
	name, step, _ := strings.Cut(e.Name, "_")
	level, _ := strconv.Atoi(step)
	switch {
	case e.Name == "first_blood":
		c.counts[firstBlood] = 1
		p.story(at, ranks.FirstKill, c.team, c, "")
	case level < 1 || level > longest:
	case name == "spree":
		c.countStep(sprees, level, bestSpree, 5*level)
	case name == "multikill":
		c.countStep(multiKills, level, bestMultiKill, level+1)
	}
}

func (s *playerStats) countStep(stat, level, best, kills int) {
	if level == 1 {
		s.counts[stat]++
	}
	s.counts[best] = max(s.counts[best], kills)
}

func (p *play) gameEvent(at float64, e *GameEvent, c *connection) {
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
		p.story(at, ranks.ObjectiveDone, c.team, c, strings.Join(words[min(2, len(words)):], ""))
	}
}

func (p *play) pickup(e *Pickup, c *connection) {
	if p != nil && c != nil {
		i := p.pickups.index(e.Class, maxPickups, weapons.Pickup)
		c.pickups = append(c.pickups, make([]int, max(0, i+1-len(c.pickups)))...)
		c.pickups[i]++
	}
}

func (p *play) accuracy(e *Accuracy, c *connection) {
	if p != nil && c != nil {
		p.shots = append(p.shots, shots{c, p.weapons.index(e.Weapon, maxWeapons, weapons.Of), e.Shots, e.Hits, e.Damage})
	}
}

// lastAccuracy takes a line after the end. Should a player's be written again when they leave, it counts once.
func (p *play) lastAccuracy(e *Accuracy, c *connection) {
	if p == nil || c == nil || slices.Contains(c.reported, e.Weapon) || len(c.reported) == maxWeapons {
		return
	}
	c.reported = append(c.reported, e.Weapon)
	p.accuracy(e, c)
}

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
func (m *match) addStatistics(r *ranks.Result, board []boardLine) {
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
				e.Pickups = withCount(e.Pickups, m.play.pickups.names[pickup], n)
			}
		}
	}
	r.Logged = []ranks.Stat{ranks.WeaponKills}
	if len(m.play.shots) > 0 {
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
	m.play.addWeapons(r.Players)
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

// addWeapons gives each entry its weapons and victims. Kills go to a fire mode, and shots to the weapon as a whole.
func (s *statistics) addWeapons(players []ranks.Entry) {
	kinds := len(s.weapons.names)
	uses := make([]ranks.WeaponUse, len(players)*kinds)
	for _, d := range s.deaths {
		if d.victim.entry != ranks.NoPlayer {
			uses[d.victim.entry*kinds+d.weapon].Deaths++
		}
		if d.killer == nil || d.killer.entry == ranks.NoPlayer {
			continue
		}
		uses[d.killer.entry*kinds+d.weapon].Kills++
		if killer := &players[d.killer.entry]; d.victim.entry != ranks.NoPlayer {
			if killer.Victims == nil {
				killer.Victims = make([]int, len(players))
			}
			killer.Victims[d.victim.entry]++
		}
	}
	for _, fired := range s.shots {
		if fired.player.entry != ranks.NoPlayer {
			use := &uses[fired.player.entry*kinds+fired.weapon]
			use.Shots, use.Hits, use.Damage = use.Shots+fired.fired, use.Hits+fired.hits, use.Damage+fired.damage
		}
	}
	for i := range players {
		own := uses[i*kinds : (i+1)*kinds]
		used := own[:0]
		for weapon, use := range own {
			if use != (ranks.WeaponUse{}) {
				use.Name, use.Mode = s.weapons.names[weapon].Name, s.weapons.names[weapon].Mode
				used = append(used, use)
			}
		}
		slices.SortFunc(used, func(a, b ranks.WeaponUse) int {
			return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Mode, b.Mode))
		})
		if len(used) > 0 {
			players[i].Weapons = slices.Clip(used)
		}
	}
}
