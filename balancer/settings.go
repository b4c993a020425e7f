// Package balancer splits players into two even teams. It does no I/O.
//
// [Draw] picks the teams before a match, [FitBots] fills them with bots, [Place] picks the team of someone who joins later,
// and [Changes] lists the moves that would even a running match. [GroupSplitter] splits groups under further constraints.
package balancer

import "fmt"

// Strategy names a way to draw teams.
type Strategy string

// The strategies.
const (
	Fair  Strategy = "fair"  // by rating: Snake, then the fewest swaps that come within Tolerance of the closest split
	Snake Strategy = "snake" // by average score, best first, to teams 1 2 2 1, repeated
	Beta8 Strategy = "beta8" // likewise 1 2 2 1, then 2 1 repeated, as in Beta 8 of the Skill Balancer mutator
	// Off leaves a server's teams and bots alone. The functions of this package treat it as Fair.
	Off Strategy = "off"
)

// Midmatch says what is done about a match that has become uneven.
type Midmatch string

// The choices of Midmatch.
const (
	MidmatchAsk  Midmatch = "ask"  // offer a move or a swap, and make it if those concerned agree
	MidmatchAuto Midmatch = "auto" // make it without asking
	MidmatchOff  Midmatch = "off"  // move nobody who has spawned
)

// neutralScale is the AddBotScaleFactor at which bots make up the gap exactly.
const neutralScale = 2

// Settings control the draw and the bots. Start from DefaultSettings.
type Settings struct {
	Strategy Strategy `toml:"strategy"`
	Midmatch Midmatch `toml:"midmatch"`
	// Tolerance is how far from the best possible gap Fair may stop, as a share of an average team's total skill.
	// More of it leaves more room to vary the teams.
	Tolerance float64 `toml:"tolerance"`
	// Bots is false where bots are left to the game.
	Bots bool `toml:"bots"`
	// MinPlayersPerTeam is the size that bots fill each team up to.
	MinPlayersPerTeam int `toml:"min_players_per_team"`
	// AddBotScaleFactor makes bots stronger as it rises. At 2 they make up the gap exactly.
	AddBotScaleFactor float64 `toml:"add_bot_scale_factor"`
	// MaxTeamDiff is the difference in human players from which bots even the teams.
	MaxTeamDiff int `toml:"max_team_diff"`

	// The fields below come from a server's results, and are on the scale of Player.Skill. Only Fair uses them.

	// TypicalSkill is the skill expected of the next person to join. Zero stands for the mean of the players.
	TypicalSkill float64 `toml:"-"`
	// BotSkills is what a bot of each difficulty is worth. If all are zero, BotShare is used.
	BotSkills [MaxDifficulty + 1]float64 `toml:"-"`
}

// DefaultSettings returns the settings used where the admin gives none.
func DefaultSettings() Settings {
	return Settings{Strategy: Fair, Midmatch: MidmatchAsk, Tolerance: 0.01, Bots: true, AddBotScaleFactor: neutralScale, MaxTeamDiff: 1}
}

// Validate names the first setting that is out of range, by its TOML key.
func (s Settings) Validate() error {
	switch {
	case s.Strategy != Fair && s.Strategy != Snake && s.Strategy != Beta8 && s.Strategy != Off:
		return fmt.Errorf("strategy is %q: choose %s, %s, %s or %s", s.Strategy, Fair, Snake, Beta8, Off)
	case s.Midmatch != MidmatchAsk && s.Midmatch != MidmatchAuto && s.Midmatch != MidmatchOff:
		return fmt.Errorf("midmatch is %q: choose %s, %s or %s", s.Midmatch, MidmatchAsk, MidmatchAuto, MidmatchOff)
	case !within(s.Tolerance, 0, 0.5):
		return fmt.Errorf("tolerance is %v: give a share from 0 to 0.5, such as 0.01 for 1%%", s.Tolerance)
	case s.MinPlayersPerTeam < 0 || s.MinPlayersPerTeam > MaxPlayers/2:
		return fmt.Errorf("min_players_per_team is %d: give 0 to %d", s.MinPlayersPerTeam, MaxPlayers/2)
	case !within(s.AddBotScaleFactor, 0, 1000):
		return fmt.Errorf("add_bot_scale_factor is %v: give 0 to 1000; the default is 2", s.AddBotScaleFactor)
	case s.MaxTeamDiff < 0:
		return fmt.Errorf("max_team_diff is %d: it cannot be negative", s.MaxTeamDiff)
	}
	return nil
}

// Rated is true if teams are drawn on ratings, and false for Snake and Beta8, which use average scores.
func (s Settings) Rated() bool { return s.Strategy != Snake && s.Strategy != Beta8 }

// Player returns a Player whose Skill is the figure that the strategy uses: skill, which is the average score, or rating.
func (s Settings) Player(name string, games int, skill, rating float64) Player {
	if s.Rated() {
		skill = rating
	}
	return Player{Name: name, Skill: skill, Newcomer: IsNewcomer(games)}
}

// within is false for NaN.
func within(x, lo, hi float64) bool { return x >= lo && x <= hi }
