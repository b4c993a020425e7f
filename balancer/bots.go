package balancer

import "math"

// MaxDifficulty is the strongest bot, Godlike. The weakest, Novice, is 0.
const MaxDifficulty = 7

// Bot is a bot that a team should have.
type Bot struct {
	Team       Team
	Difficulty int
	Skill      float64 // see BotSkill
}

// DifficultyName returns the game's name for a difficulty, which is clamped to 0..MaxDifficulty.
func DifficultyName(difficulty int) string {
	names := [...]string{"Novice", "Average", "Experienced", "Skilled", "Adept", "Masterful", "Inhuman", "Godlike"}
	return names[min(max(difficulty, 0), MaxDifficulty)]
}

// BotShare returns a bot's strength as a share of a typical player's, who is a little better than an Adept.
// It is a guess, for use until a server has results of its own.
func BotShare(difficulty int) float64 { return 0.3 + 0.15*float64(difficulty) }

// FitBots returns every bot that the teams should have, red's first, for the teams that the players are on now.
// Under Fair all of them are fitted to the gap. Under Snake and Beta8 the first bot of the weaker team
// makes up the gap, and all others are Novices. Players without a team do not count.
func FitBots(players []Player, s Settings) []Bot { return s.bots(totalsNow(players)) }

// BotSkill returns what a bot of this difficulty is worth among these players, on the scale of Player.Skill.
func BotSkill(difficulty int, players []Player, s Settings) float64 {
	return s.botSkills(totalsNow(players))[min(max(difficulty, 0), MaxDifficulty)]
}

// botTable holds a skill for each difficulty.
type botTable = [MaxDifficulty + 1]float64

func (s Settings) botSkills(t totals) (skills botTable) {
	if s.Rated() && s.BotSkills != skills {
		return s.BotSkills
	}
	for d := range skills {
		if s.Rated() {
			skills[d] = BotShare(d) * s.typical(t)
		} else if s.AddBotScaleFactor > 0 {
			skills[d] = float64(d) * t.mean() / (2 * s.AddBotScaleFactor)
		}
	}
	return skills
}

func (s Settings) typical(t totals) float64 {
	if s.TypicalSkill > 0 {
		return s.TypicalSkill
	}
	return t.mean()
}

// nearest returns the difficulty whose worth is closest to skill.
func nearest(skills botTable, skill float64) (difficulty int) {
	for d := range skills {
		if math.Abs(skills[d]-skill) < math.Abs(skills[difficulty]-skill) {
			difficulty = d
		}
	}
	return difficulty
}

func (s Settings) botCount(team Team, t totals) int {
	if !s.Bots {
		return 0
	}
	size := s.MinPlayersPerTeam
	if other := t.size[team.Other()]; other-t.size[team] >= s.MaxTeamDiff {
		size = max(size, other)
	}
	return max(0, size-t.size[team])
}

func (s Settings) bots(t totals) []Bot {
	skills := s.botSkills(t)
	var bots []Bot
	for _, team := range [...]Team{Red, Blue} {
		for range s.botCount(team, t) {
			bots = append(bots, Bot{Team: team})
		}
	}
	switch {
	case s.AddBotScaleFactor == 0:
	case s.Rated():
		// Undervaluing the bots makes fitAll pick stronger ones.
		discounted := skills
		for d := range discounted {
			discounted[d] *= neutralScale / s.AddBotScaleFactor
		}
		fitAll(bots, t, discounted)
	default:
		fitFirst(bots, t, s.AddBotScaleFactor)
	}
	for i, bot := range bots {
		bots[i].Skill = skills[bot.Difficulty]
	}
	return bots
}

// fitFirst has the weaker team's first bot make up the gap, by the Skill Balancer mutator's rule.
func fitFirst(bots []Bot, t totals, scale float64) {
	for i, bot := range bots {
		if behind := t.skill[bot.Team.Other()] - t.skill[bot.Team]; behind > 0 {
			bots[i].Difficulty = int(min(math.Round(2*scale*behind/t.mean()), MaxDifficulty))
			return
		}
	}
}

// fitAll starts every bot at the level of the humans. It then takes the bots in turn, making those of the weaker team
// a step stronger and the others a step weaker, until one more step would widen the gap.
func fitAll(bots []Bot, t totals, skills botTable) {
	level := nearest(skills, t.mean())
	for i, bot := range bots {
		bots[i].Difficulty = level
		t.add(bot.Team, skills[level])
	}
	weaker := Red
	if t.lead() > 0 {
		weaker = Blue
	}
	behind := t.gap()
	for range MaxDifficulty {
		for i, bot := range bots {
			next := max(bot.Difficulty-1, 0)
			if bot.Team == weaker {
				next = min(bot.Difficulty+1, MaxDifficulty)
			}
			step := math.Abs(skills[next] - skills[bot.Difficulty])
			if 2*behind <= step || behind <= 0 {
				return
			}
			bots[i].Difficulty, behind = next, behind-step
		}
	}
}

// withBots returns the totals once their bots have joined.
func (s Settings) withBots(t totals) totals {
	for _, bot := range s.bots(t) {
		t.add(bot.Team, bot.Skill)
	}
	return t
}
