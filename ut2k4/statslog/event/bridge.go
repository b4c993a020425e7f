package event

// Standing (FF player or FF bot) is a player's true score and team, written by the bridge mutator.
type Standing struct {
	Player int
	Team   int     // 0 red, 1 blue, or -1
	Points float64 // since they connected, or came back from the spectators
	Why    string  // start, round, end, join, change or left

	Bot        bool
	Difficulty int    // a bot's
	Name       string // a bot's
}

// TeamStanding (FF teams) has the true team scores. It follows a Standing for everyone who plays.
type TeamStanding struct {
	Points [2]float64 // red, blue
	Why    string     // start, round or end
}

// Helped (FF helped) follows the TeamChange of a player who has moved to even the teams.
type Helped struct{ Player int }

// Winner (FF winner) names who has won a free-for-all.
type Winner struct{ Player int }

func (*Standing) event()     {}
func (*TeamStanding) event() {}
func (*Helped) event()       {}
func (*Winner) event()       {}
