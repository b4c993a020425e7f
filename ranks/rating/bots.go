package rating

import (
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
)

const (
	difficulties = balancer.MaxDifficulty + 1
	// maxServers bounds the model where a server's name keeps changing.
	maxServers = 64
	// botRetention is the share of the earlier evidence on bots that is kept at each match with bots.
	botRetention = 0.998
)

// Bots is what a bot of each difficulty is worth, on the scale of Estimate.Value.
type Bots struct {
	// Worth is positive, and rises from Novice to Godlike.
	Worth [difficulties]float64 `json:"worth"`
	// Unknown is the worth of a bot whose difficulty cannot be told.
	Unknown float64 `json:"unknown"`
}

// Estimate returns a bot's rating, for use in Model.Chance. A difficulty outside 0 to 7 is unknown.
func (b Bots) Estimate(difficulty int) Estimate {
	if difficulty < 0 || difficulty >= difficulties {
		return Estimate{Value: b.Unknown}
	}
	return Estimate{Value: b.Worth[difficulty]}
}

// defaultBots is used until bots have been seen to score.
var defaultBots = func() (bots Bots) {
	for d := range bots.Worth {
		bots.Worth[d] = Typical * balancer.BotShare(d)
	}
	bots.Unknown = bots.Worth[3]
	return bots
}()

// Bots returns what bots are worth on the server of that Match.Server.
// Until they have played there, it is what they are worth on the other servers.
func (m *Model) Bots(server string) Bots {
	bots := m.all.Bots.refine(defaultBots)
	if i := m.serverIndex(server); i >= 0 {
		return m.servers[i].levels.refine(bots)
	}
	return bots
}

// botLevels holds the mean level at which bots have played, weighted by the inverse of each performance's variance.
type botLevels struct {
	ByDifficulty [difficulties]weightedMean
	Any          weightedMean
}

type serverBots struct {
	name   string
	levels botLevels
}

func (m *Model) serverIndex(name string) int {
	return slices.IndexFunc(m.servers, func(s serverBots) bool { return s.name == name })
}

// refine corrects prior by the evidence. Most difficulties are seldom played, so it first fits a line through the
// errors of all difficulties, and only then lets each one depart from that line.
func (b *botLevels) refine(prior Bots) Bots {
	// The variances, in levels, of the error in the prior's middle, in its slope, and in one difficulty.
	const shiftVariance, slopeVariance, ownVariance = 0.3 * 0.3, 0.06 * 0.06, 0.03 * 0.03
	const middle = balancer.MaxDifficulty / 2.0
	if b.Any.Weight == 0 {
		return prior
	}
	n, x, xx, y, xy := 1/shiftVariance, 0.0, 1/slopeVariance, 0.0, 0.0
	for d, seen := range b.ByDifficulty {
		if seen.Weight > 0 {
			weight, at, residual := 1/(1/seen.Weight+ownVariance), float64(d)-middle, seen.mean(0, 0)-prior.Worth[d]/Typical
			n, x, xx, y, xy = n+weight, x+weight*at, xx+weight*at*at, y+weight*residual, xy+weight*at*residual
		}
	}
	slope := (n*xy - x*y) / (n*xx - x*x)
	shift := (y - slope*x) / n
	bots := Bots{Unknown: Typical * positive(b.Any.mean(prior.Unknown/Typical, 1/shiftVariance))}
	below := 0.0
	for d, seen := range b.ByDifficulty {
		onLine := prior.Worth[d]/Typical + shift + slope*(float64(d)-middle)
		bots.Worth[d] = max(Typical*positive(seen.mean(onLine, 1/ownVariance)), below+1)
		below = bots.Worth[d]
	}
	return bots
}

// learnBots rates each bot as a human is rated: by its score rate against that of the humans on its team.
func (m *Model) learnBots(match *Match, s *scoreboard) {
	if len(match.Bots) == 0 {
		return
	}
	both := [...]*botLevels{&m.all.Bots, m.touchServer(match.Server)}
	for _, levels := range both {
		levels.Any.decay(botRetention)
		for d := range levels.ByDifficulty {
			levels.ByDifficulty[d].decay(botRetention)
		}
	}
	for _, b := range match.Bots {
		mates := &s.groups[0]
		if b.Team == balancer.Blue {
			mates = &s.groups[1]
		}
		if !usable(b.Score, b.Seconds) || mates.weight == 0 {
			continue
		}
		share := min(1, b.Seconds/s.seconds)
		luck := s.noise / (share * s.length)
		// A short spell can show any rate, so the limit widens with the noise. The error of the team's mean is shared
		// among the spells.
		limit := 2 + outlierLimit*luck
		level := mates.level + clamp((b.Score/b.Seconds-mates.rate)/s.unit/s.gain, -limit, limit)
		weight := square(s.gain) / (luck + 1/(mates.weight*share))
		for _, levels := range both {
			levels.Any.add(level, weight)
			if b.Difficulty >= 0 && b.Difficulty < difficulties {
				levels.ByDifficulty[b.Difficulty].add(level, weight)
			}
		}
	}
}

// touchServer moves a server to the front of the list and returns its botLevels. A new server evicts the least recently
// used one if the list is full.
func (m *Model) touchServer(name string) *botLevels {
	server := serverBots{name: name}
	if i := m.serverIndex(name); i >= 0 {
		server = m.servers[i]
		m.servers = slices.Delete(m.servers, i, i+1)
	}
	m.servers = slices.Insert(m.servers[:min(len(m.servers), maxServers-1)], 0, server)
	return &m.servers[0].levels
}
