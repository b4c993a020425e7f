package model

// Team is red or blue. The zero value stands for a spectator, a free-for-all player, or no preference.
type Team int8

// The teams.
const (
	NoTeam Team = iota
	Red
	Blue
)

// String returns "none", "red" or "blue".
func (t Team) String() string { return [...]string{"none", "red", "blue"}[t] }

// Other returns the opponent of Red or Blue.
func (t Team) Other() Team { return Red + Blue - t }

// Index returns the game's number for the team: 0 for red, 1 for blue and 255 for none.
func (t Team) Index() int { return [...]int{255, 0, 1}[t] }
