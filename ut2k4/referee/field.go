package referee

import (
	"math"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// MaxHeadCount is the game's limit on players and bots together (DeathMatch.AddBots).
const MaxHeadCount = 32

// wantedBots returns every bot that the teams should have. An empty server needs none.
func (r *Referee) wantedBots() []balancer.Bot {
	humans := r.roster.Humans()
	if len(humans) == 0 {
		return nil
	}
	bots := balancer.FitBots(r.weigh(humans), r.rules())
	return bots[:min(len(bots), max(0, MaxHeadCount-len(humans)))]
}

// Field returns everyone who plays, each bot with the skill and rating that its difficulty stands for.
// Before the start it has the bots that will come, since the game spawns none until then.
func (r *Referee) Field() []Player {
	humans := r.roster.Humans()
	field := r.roster.Filter(func(p Player) bool { return !p.Spectator })
	if r.roster.Phase == Waiting && r.active() && r.settings.Bots {
		field = r.roster.Humans()
		for _, bot := range r.wantedBots() {
			field = append(field, Player{Name: "Bot", Bot: true, Team: bot.Team, Difficulty: bot.Difficulty})
		}
	}
	// Under Fair, a bot is listed with the average score that goes with its rating among these humans.
	skills, ratings := 0.0, 0.0
	for _, p := range humans {
		skills, ratings = skills+p.Standing.Skill, ratings+p.Standing.Estimate.Value
	}
	for i, p := range field {
		if !p.Bot || !r.roster.TeamGame {
			continue
		}
		s := &field[i].Standing
		s.Estimate = r.roster.BotWorth.Estimate(p.Difficulty)
		s.Skill = math.Round(10*s.Estimate.Value*skills/max(ratings, 1)) / 10
		if !r.settings.Rated() {
			s.Skill = balancer.BotSkill(p.Difficulty, r.weigh(humans), r.settings)
		}
	}
	return field
}

// Estimates returns the ratings of those in field who play for a team.
func Estimates(field []Player, team balancer.Team) []rating.Estimate {
	var all []rating.Estimate
	for _, p := range field {
		if p.Team == team {
			all = append(all, p.Standing.Estimate)
		}
	}
	return all
}
