package model

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Rules are the admin's settings for ranks.
type Rules struct {
	RankMinGames int     `json:"rank_min_games"`    // games before a player is ranked
	InitialSkill float64 `json:"initial_skill"`     // the skill of a player with no game
	RankBy       string  `json:"rank_by,omitempty"` // RankBySkill if empty
}

// The values of Rules.RankBy.
const (
	RankBySkill  = "skill" // the average score
	RankByRating = "rating"
)

// DefaultRules are those of a database that was never given any.
func DefaultRules() Rules { return Rules{RankMinGames: 10, InitialSkill: 10} }

// Validate returns an error if a store would refuse r.
func (r Rules) Validate() error {
	if r.RankBy != "" && r.RankBy != RankBySkill && r.RankBy != RankByRating {
		return fmt.Errorf("rank_by is %.40q, and must be %q or %q", r.RankBy, RankBySkill, RankByRating)
	}
	var c checker
	c.within("games before a rank", -maxCount, maxCount, float64(r.RankMinGames))
	c.within("initial skill", -maxScore, maxScore, r.InitialSkill)
	return c.err
}

// MinGames returns how many games a player needs for a rank within span. A month needs half of RankMinGames,
// a week three tenths and a day a tenth, rounded up.
func (r Rules) MinGames(span Span) int {
	const day = 25 * time.Hour // with room for a change of the clocks
	tenths := 10
	switch length := span.To.Sub(span.From); {
	case span.From.IsZero() || span.To.IsZero():
	case length <= day:
		tenths = 1
	case length <= 7*day:
		tenths = 3
	case length <= 31*day:
		tenths = 5
	}
	return max((r.RankMinGames*tenths+9)/10, 1)
}

// ClanRule names a clan and, by player name, members whose names lack its tag.
type ClanRule struct {
	Tag     string
	Name    string
	Members []string
}

// A Season lasts from its start until the next one starts.
type Season struct {
	Name string
	From time.Time
}

// ValidateSeasons returns an error if a store would refuse seasons, which may be in any order.
func ValidateSeasons(seasons []Season) error {
	for i, s := range seasons {
		_, taken := calendarSpan(strings.TrimSpace(s.Name), s.From)
		switch {
		case strings.TrimSpace(s.Name) == "":
			return fmt.Errorf("season %d has no name", i+1)
		case taken || strings.EqualFold(s.Name, string(SeasonSpan)):
			return fmt.Errorf("season %.40q has the name of another period: call it %.40q, for example", s.Name, "Season "+s.Name)
		case s.From.IsZero():
			return fmt.Errorf("season %.40q has no date to start from", s.Name)
		case slices.ContainsFunc(seasons[:i], func(o Season) bool { return strings.EqualFold(o.Name, s.Name) || o.From.Equal(s.From) }):
			return fmt.Errorf("season %.40q has the name or the start of another", s.Name)
		}
	}
	return nil
}
