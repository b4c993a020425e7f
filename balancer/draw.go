package balancer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Limits of Draw.
const (
	MaxPlayers = 64   // Draw refuses more
	MaxSkill   = 1e15 // the largest magnitude of Player.Skill
)

// maxExactPlayers is the most players for which Fair considers every split.
const maxExactPlayers = 2 * maxMovables

// Lineup is the outcome of a draw.
type Lineup struct {
	Teams []Team // one for each player, in the order given
	Bots  []Bot
}

// Draw puts every player on a team and fits the bots. Team sizes differ by one at most, unless pins force more.
//
// The colours are chosen so that the fewest players move. On a tie, the draft's team 1 is red.
// The order of players does not matter as long as their names differ, and drawing the resulting teams again moves nobody.
func Draw(players []Player, s Settings) (Lineup, error) {
	if err := cmp.Or(s.Validate(), checkPlayers(players)); err != nil {
		return Lineup{}, err
	}
	order := make([]int, len(players))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(players[j].Skill, players[i].Skill), strings.Compare(players[i].Name, players[j].Name))
	})
	ranked := make([]Player, len(players))
	for place, i := range order {
		ranked[place] = players[i]
	}

	drawn := drawRanked(ranked, s)
	teams := make([]Team, len(players))
	for place, i := range order {
		teams[i] = drawn[place]
	}
	return Lineup{Teams: teams, Bots: s.bots(totalsDrawn(players, teams))}, nil
}

func checkPlayers(players []Player) error {
	if len(players) > MaxPlayers {
		return fmt.Errorf("%d players are too many: teams are drawn for %d at most", len(players), MaxPlayers)
	}
	for _, p := range players {
		if !within(p.Skill, -MaxSkill, MaxSkill) {
			return fmt.Errorf("the skill of %q is %v: give a number from %g to %g", p.Name, p.Skill, -MaxSkill, MaxSkill)
		}
		if p.Party != "" && len(partyOf(players, p.Party)) > MaxParty {
			return fmt.Errorf("party %q is too large: at most %d can stay together", p.Party, MaxParty)
		}
	}
	return nil
}

// drawRanked is Draw for players sorted best first.
func drawRanked(ranked []Player, s Settings) []Team {
	// Without pinned players, exchanging the colours gives the same split, so one draft is enough.
	pins := slices.ContainsFunc(ranked, Player.pinned)
	drafts := [][]Team{draft(ranked, s.Strategy, Red)}
	if pins {
		drafts = append(drafts, draft(ranked, s.Strategy, Blue))
	}
	teams := slices.MinFunc(drafts, func(a, b []Team) int {
		return cmp.Compare(totalsDrawn(ranked, a).gap(), totalsDrawn(ranked, b).gap())
	})
	if s.Rated() {
		// Swaps keep the sizes, so both drafts are needed only to try the odd player on each side.
		if len(ranked)%2 == 0 {
			drafts = [][]Team{teams}
		}
		teams = fair(ranked, drafts, s)
	}

	mirror := make([]Team, len(teams))
	for i, team := range teams {
		mirror[i] = team.Other()
	}
	if moves := avoidMoves(ranked, teams); !pins && avoidMoves(ranked, mirror) < moves {
		return mirror
	}
	return teams
}

// picksTeamOne reports whether the draft gives the player at this place, counted from 0, to team 1.
func (s Strategy) picksTeamOne(place int) bool {
	if s == Beta8 && place >= 4 {
		return place%2 == 1
	}
	return place%4 == 0 || place%4 == 3
}

// draft deals the players out in the strategy's pattern, with first as team 1.
// A player whose team has been filled by pins goes to the other.
func draft(ranked []Player, strategy Strategy, first Team) []Team {
	teams := make([]Team, len(ranked))
	var room [3]int
	for place, p := range ranked {
		teams[place] = first
		if !strategy.picksTeamOne(place) {
			teams[place] = first.Other()
		}
		room[teams[place]]++
		if p.pinned() {
			teams[place] = p.Team
			room[p.Team]--
		}
	}
	for place, p := range ranked {
		if p.pinned() {
			continue
		}
		if room[teams[place]] <= 0 {
			teams[place] = teams[place].Other()
		}
		room[teams[place]]--
	}
	return teams
}

// avoidMoves swaps players whom the draw cannot tell apart, where that lets them stay on their present teams.
// It returns how many still move.
func avoidMoves(ranked []Player, teams []Team) (moves int) {
	for i, p := range ranked {
		if p.Team != teams[i].Other() {
			continue
		}
		for j, q := range ranked {
			alike := p.Skill == q.Skill && p.Newcomer == q.Newcomer && p.LastTeam == q.LastTeam && p.Party == q.Party
			if alike && teams[j] == p.Team && q.Team != teams[j] {
				teams[i], teams[j] = teams[j], teams[i]
				break
			}
		}
	}
	for i, p := range ranked {
		if p.Team == teams[i].Other() {
			moves++
		}
	}
	return moves
}
