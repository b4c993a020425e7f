package playerlist

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// Ranking is the part of the database that Draw uses.
type Ranking interface {
	Lookup(who []ranks.Who, gameType string, now time.Time) ([]ranks.Standing, error)
	Model() (*rating.Model, error)
}

// Teams is the result of Draw. Each team lists its best player first.
type Teams struct {
	Red       []Player `json:"red"`
	Blue      []Player `json:"blue"`
	Bots      []Bot    `json:"bots"`
	RedChance *float64 `json:"red_chance,omitempty"` // set where the teams were drawn on ratings
}

// Bot tops up a team.
type Bot struct {
	Team       string  `json:"team"`
	Difficulty int     `json:"difficulty"`
	Skill      float64 `json:"skill"` // on the scale that the teams were drawn on
}

// Draw makes the teams. Ratings are used under Fair where no skill is given; otherwise a missing skill is the
// average score, so that scales never mix. With a nil ranking, everyone without a skill is a newcomer of initialSkill.
func (r List) Draw(s balancer.Settings, initialSkill float64, ranking Ranking, now time.Time) (Teams, error) {
	players, err := r.lookUp(initialSkill, ranking, now)
	if err != nil {
		return Teams{}, err
	}
	var model *rating.Model // nil unless the teams are drawn on ratings
	if s.Rated() && ranking != nil && !slices.ContainsFunc(players, func(p Player) bool { return p.hasSkill }) {
		if model, err = ranking.Model(); err != nil {
			return Teams{}, err
		}
		s.TypicalSkill, s.BotSkills = rating.Typical, model.Bots("").Worth
	}
	drawn := make([]balancer.Player, len(players))
	for i := range players {
		p := &players[i]
		if model != nil {
			p.Rating = p.standing.Estimate.Value
		}
		drawn[i] = balancer.Player{Name: p.Name, Skill: p.strength(), Newcomer: !p.hasSkill && balancer.IsNewcomer(p.standing.Games), Party: p.Party}
	}
	lineup, err := balancer.Draw(drawn, s)
	if err != nil {
		return Teams{}, err
	}

	teams := Teams{Red: members(players, lineup, balancer.Red), Blue: members(players, lineup, balancer.Blue), Bots: []Bot{}}
	var estimates [3][]rating.Estimate
	for i, team := range lineup.Teams {
		estimates[team] = append(estimates[team], players[i].standing.Estimate)
	}
	for _, bot := range lineup.Bots {
		teams.Bots = append(teams.Bots, Bot{Team: bot.Team.String(), Difficulty: bot.Difficulty, Skill: bot.Skill})
		estimates[bot.Team] = append(estimates[bot.Team], rating.Estimate{Value: bot.Skill})
	}
	if model != nil {
		teams.RedChance = new(model.Chance("", estimates[balancer.Red], estimates[balancer.Blue]))
	}
	return teams, nil
}

// lookUp returns the players, with what is known of those whose skill is not given.
func (r List) lookUp(initialSkill float64, ranking Ranking, now time.Time) ([]Player, error) {
	players := slices.Clone(r.Players)
	for i := range players {
		p := &players[i]
		if p.hasSkill {
			continue
		}
		found, err := standingOf(p.Name, initialSkill, ranking, now)
		if err != nil {
			return nil, err
		}
		if same := slices.IndexFunc(players[:i], func(q Player) bool { return q.standing.ID == found.ID }); found.Known && same >= 0 {
			return nil, fmt.Errorf("line %d: %q is the player of line %d, %q: list each player once", p.line, p.Name, players[same].line, players[same].Name)
		}
		p.standing, p.Skill, p.Newcomer = found, found.Skill, !found.Known
		if found.Untagged && !found.Hidden {
			p.FoundAs = text.Plain(found.Name)
		}
	}
	return players, nil
}

// Notes tells the user who is unknown or was found under another name, and which parties were split or have one member.
func (t Teams) Notes(s balancer.Settings) (notes []string) {
	everyone := slices.Concat(t.Red, t.Blue)
	for _, p := range everyone {
		if p.Party != "" && !slices.ContainsFunc(everyone, func(q Player) bool { return q.Party == p.Party && q.line != p.line }) {
			notes = append(notes, fmt.Sprintf("%q is alone in party %q", p.Name, p.Party))
		}
		if p.FoundAs != "" {
			notes = append(notes, fmt.Sprintf("%q is taken for %q", p.Name, p.FoundAs))
		}
		if p.Newcomer {
			notes = append(notes, fmt.Sprintf("%q is unknown, and counts as a newcomer", p.Name))
		}
	}
	why := "together it would make the teams too uneven"
	if !s.Rated() {
		why = "only the fair strategy keeps parties together"
	}
	for _, p := range t.Red {
		note := fmt.Sprintf("party %q is split: %s", p.Party, why)
		if p.Party != "" && slices.ContainsFunc(t.Blue, func(q Player) bool { return q.Party == p.Party }) && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

// strength is the rating if the teams were drawn on ratings, and otherwise the skill.
func (p Player) strength() float64 { return cmp.Or(p.Rating, p.Skill) }

// gameSpelling is how the game stores a name that is typed with a space or a bar.
var gameSpelling = strings.NewReplacer(" ", "_", "|", "I")

func standingOf(name string, initialSkill float64, ranking Ranking, now time.Time) (ranks.Standing, error) {
	if ranking == nil {
		return ranks.Standing{Skill: initialSkill}, nil
	}
	found, err := ranking.Lookup([]ranks.Who{{Name: name}, {Name: gameSpelling.Replace(name)}}, "", now)
	if err != nil {
		return ranks.Standing{}, err
	}
	if found[0].Known {
		return found[0], nil
	}
	return found[1], nil
}

func members(players []Player, lineup balancer.Lineup, team balancer.Team) []Player {
	members := []Player{}
	for i, p := range players {
		if lineup.Teams[i] == team {
			members = append(members, p)
		}
	}
	slices.SortStableFunc(members, func(a, b Player) int { return cmp.Compare(b.strength(), a.strength()) })
	return members
}
