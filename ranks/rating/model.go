package rating

import "slices"

// Model is what has been learnt of the community and its game types. Copy one only with Clone.
type Model struct {
	all     community
	types   map[string]*gameType
	servers []serverBots // the one that had bots last comes first
}

// community is what holds in all game types. A level is a rating in units where 1 is typical.
type community struct {
	Field  tally     // the mean level of those who play, which is held at 1
	Green  tally     // how unknown those who play are
	Spread tally     // the variance between players' true levels
	Gain   tally     // see gameType.Gain
	Signs  fit       // what each sign says of a player's next performance
	Played fit       // what each lead says of the result, given how long everyone played
	Listed fit       // the same, given only the line-ups
	Bots   botLevels // how bots have played on all servers together
}

// gameType is how scores and results behave in one game type.
type gameType struct {
	ID        uint32
	Seconds   tally // the length of a match
	Crowd     tally // how many humans a player finds in a match
	Noise     tally // the variance of one player's luck over a whole match
	TeamNoise tally // the same, judged by the difference between the teams
	Gain      tally // how strongly scores follow level
	TeamGain  tally // the same between teams, where the stronger also holds the weaker down
	Decisive  tally // how strongly results follow ratings, relative to the other types
	Pace      tally // the teams' points per second
	Step      tally // the points that a team scores at once
	Goal      tally // the winner's final points
}

// Each learnt quantity starts from a guess that a few matches outweigh, and is held to what makes sense.

const usualSpread = 0.1

func (c *community) spread() float64 { return max(c.Spread.mean(usualSpread, 20), 0.001) }

func (t *gameType) noise() float64 { return max(t.Noise.mean(0.1, 5), 0.002) }

func (t *gameType) teamNoise() float64 { return max(t.TeamNoise.mean(2*t.noise(), 10), t.noise()/2) }

// gain is relative to all game types, which fixes the unit of level.
func (t *gameType) gain(c *community) float64 {
	all := clamp(c.Gain.mean(1, 30), 0.2, 5)
	return clamp(t.Gain.mean(all, 30)/all, 0.2, 3)
}

func (t *gameType) teamGain(gain float64) float64 {
	return clamp(t.TeamGain.mean(gain, 10), gain/2, 3*gain)
}

func (t *gameType) decisive() float64 { return clamp(t.Decisive.mean(1, 5), 0.1, 3) }

// company is 1 for a match with at least half the usual number of humans, and falls fast below that.
func (t *gameType) company(humans float64) float64 {
	return square(clamp(2*humans/t.Crowd.mean(0, 0), 0.01, 1))
}

// fade lets old matches give way to a new one of type t.
func (c *community) fade(t *gameType) {
	c.Field.fade(0.998)
	c.Green.fade(0.95)
	for _, old := range [...]*tally{&c.Spread, &c.Gain, &t.Seconds, &t.Crowd, &t.Noise, &t.TeamNoise, &t.Gain, &t.TeamGain, &t.Decisive, &t.Pace, &t.Step, &t.Goal} {
		old.fade(memory)
	}
}

// unseen stands for every game type without a match. It is only read.
var unseen gameType

func (m *Model) gameType(name string) *gameType {
	if t := m.types[name]; t != nil {
		return t
	}
	return &unseen
}

func (m *Model) addGameType(name string) *gameType {
	if m.types == nil {
		m.types = map[string]*gameType{}
	}
	if m.types[name] == nil {
		m.types[name] = &gameType{ID: uint32(len(m.types) + 1)}
	}
	return m.types[name]
}

// Clone returns a copy that does not change when m is updated.
func (m *Model) Clone() *Model {
	clone := &Model{all: m.all, types: make(map[string]*gameType, len(m.types)), servers: slices.Clone(m.servers)}
	for name, t := range m.types {
		clone.types[name] = new(*t)
	}
	return clone
}
