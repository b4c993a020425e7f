// Package balancer is the team maths: drafts, the search for a fair split, and bot top-ups.
// It does no I/O and knows no game.
package balancer

import "fmt"

// Strategy names a way to draw teams.
type Strategy string

// The strategies.
const (
	Fair  Strategy = "fair"  // the snake, then the fewest swaps that come within tolerance of the best split
	Snake Strategy = "snake" // 1 2 2 1, repeated
	Beta8 Strategy = "beta8" // 1 2 2 1, then 2 1 repeated, as the Skill Balancer mutator printed it
)

// Settings steer the draw and the bots. Start from DefaultSettings.
type Settings struct {
	Strategy Strategy `toml:"strategy"`
	// Tolerance is how far from the best possible gap Fair may stop, as a share of half of everyone's total.
	// More of it leaves more room to vary the teams.
	Tolerance float64 `toml:"tolerance"`
	// MinPlayersPerTeam is the size that bots fill each team up to.
	MinPlayersPerTeam int `toml:"min_players_per_team"`
	// AddBotScaleFactor makes the top-up bot stronger as it rises. At 2, a gap of one average player gets an Adept.
	AddBotScaleFactor float64 `toml:"add_bot_scale_factor"`
	// MaxTeamDiff is the difference in human players from which bots even the teams.
	MaxTeamDiff int `toml:"max_team_diff"`
}

// DefaultSettings returns the settings used where the admin gives none.
func DefaultSettings() Settings {
	return Settings{Strategy: Fair, Tolerance: 0.01, AddBotScaleFactor: 2, MaxTeamDiff: 1}
}

// Validate names the first setting that is out of range, by its TOML key.
func (s Settings) Validate() error {
	switch {
	case s.Strategy != Fair && s.Strategy != Snake && s.Strategy != Beta8:
		return fmt.Errorf("strategy is %q: choose %s, %s or %s", s.Strategy, Fair, Snake, Beta8)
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

// within is false for NaN.
func within(x, lo, hi float64) bool { return x >= lo && x <= hi }
