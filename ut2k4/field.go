package ut2k4

import (
	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// field returns everyone who plays, each bot with the skill and rating that its difficulty stands for.
// Before the start it has the bots that will come, since the game spawns none until then.
func (r *referee) field() []player {
	humans := r.roster.humans()
	field := r.roster.filter(func(p player) bool { return !p.spectator })
	if r.phase() == Waiting && r.roster.balanced() {
		field = r.roster.humans()
		for _, bot := range wantedBots(humans, r.settings) {
			field = append(field, player{name: "Bot", bot: true, team: bot.Team, difficulty: bot.Difficulty})
		}
	}
	skills, ratings := weigh(humans, bySkill), weigh(humans, byRating)
	for i, p := range field {
		if p.bot && r.roster.teamGame {
			field[i].standing.Skill = balancer.BotSkill(max(0, p.difficulty), skills, r.settings)
			field[i].standing.Estimate.Value = balancer.BotSkill(max(0, p.difficulty), ratings, r.settings)
		}
	}
	return field
}

func estimates(field []player, team balancer.Team) []rating.Estimate {
	var all []rating.Estimate
	for _, p := range field {
		if p.team == team {
			all = append(all, p.standing.Estimate)
		}
	}
	return all
}
