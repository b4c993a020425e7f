package rating

import "slices"

// Model holds what has been learnt about the community, its game types and its bots. Copy one only with Clone.
type Model struct {
	all     community
	types   map[string]*gameType
	servers []serverBots // the one that had bots last comes first
}

// community holds what all game types share. A level is a rating divided by Typical.
type community struct {
	MeanLevel    weightedMean // the mean level of those who play, which is held at 1
	Inexperience weightedMean // the mean forecast.unknown of those who play
	Spread       weightedMean // the variance between players' true levels
	Gain         weightedMean // see gameType.Gain
	Features     regression   // predicts a player's next performance from their features
	Played       regression   // predicts the winner from the leads, given how long everyone played
	Listed       regression   // the same, given only the line-ups
	Bots         botLevels    // how bots have played on all servers together
}

// gameType is how scores and results behave in one game type.
type gameType struct {
	ID        uint32
	Seconds   weightedMean // the length of a match
	Humans    weightedMean // how many humans a player finds in a match
	Noise     weightedMean // the variance of one player's luck over a whole match
	TeamNoise weightedMean // the same, judged by the difference between the teams
	Gain      weightedMean // how strongly scores follow level
	TeamGain  weightedMean // the same between teams, where the stronger also holds the weaker down
	Decisive  weightedMean // how strongly results follow ratings, relative to the other types
	Pace      weightedMean // the teams' points per second
	Step      weightedMean // the points that a team scores at once
	Goal      weightedMean // the winner's final points
}

// Each learnt quantity starts from a guess that a few matches outweigh, and is clamped to a plausible range.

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

// attendance is 1 for a match with at least half the usual number of humans, and falls fast below that.
func (t *gameType) attendance(humans float64) float64 {
	return square(clamp(2*humans/t.Humans.mean(0, 0), 0.01, 1))
}

// decay reduces the weight of earlier matches before one of type t is added.
func (c *community) decay(t *gameType) {
	c.MeanLevel.decay(0.998)
	c.Inexperience.decay(0.95)
	for _, old := range [...]*weightedMean{&c.Spread, &c.Gain, &t.Seconds, &t.Humans, &t.Noise, &t.TeamNoise, &t.Gain, &t.TeamGain, &t.Decisive, &t.Pace, &t.Step, &t.Goal} {
		old.decay(retention)
	}
}

// unknownGameType is used for every game type that has had no match. It must not be changed.
var unknownGameType gameType

func (m *Model) gameType(name string) *gameType {
	if t := m.types[name]; t != nil {
		return t
	}
	return &unknownGameType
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
