package balancer

import "math"

// MaxDifficulty is the strongest bot, Godlike. The weakest, Novice, is 0.
const MaxDifficulty = 7

// Bot is a bot that a team should have.
type Bot struct {
	Team       Team
	Difficulty int
	Skill      float64 // what it is listed with; see BotSkill
}

// DifficultyName returns the game's name for a difficulty, which is held to 0..MaxDifficulty.
func DifficultyName(difficulty int) string {
	names := [...]string{"Novice", "Average", "Experienced", "Skilled", "Adept", "Masterful", "Inhuman", "Godlike"}
	return names[min(max(difficulty, 0), MaxDifficulty)]
}

// FitBots returns every bot that the teams should have, red's first, with players where they are now.
// The first bot of the weaker team makes up the gap between the humans; all others are Novices.
// Players without a team do not count.
func FitBots(players []Player, s Settings) []Bot { return s.bots(sidesNow(players)) }

// BotSkill is the gap that a bot of this difficulty would be sent to make up among these players.
func BotSkill(difficulty int, players []Player, s Settings) float64 {
	return s.botSkill(difficulty, sidesNow(players))
}

func (s Settings) bots(t sides) []Bot {
	var bots []Bot
	for _, team := range [...]Team{Red, Blue} {
		difficulty := s.firstBot(team, t)
		for range s.botCount(team, t) {
			bots = append(bots, Bot{Team: team, Difficulty: difficulty, Skill: s.botSkill(difficulty, t)})
			difficulty = 0
		}
	}
	return bots
}

func (s Settings) botCount(team Team, t sides) int {
	size := s.MinPlayersPerTeam
	if other := t.heads[team.Other()]; other-t.heads[team] >= s.MaxTeamDiff {
		size = max(size, other)
	}
	return max(0, size-t.heads[team])
}

// firstBot is the difficulty of a team's first bot, and 0 if it has none.
func (s Settings) firstBot(team Team, t sides) int {
	behind := t.skill[team.Other()] - t.skill[team]
	if behind <= 0 || s.botCount(team, t) == 0 {
		return 0
	}
	return int(min(math.Round(2*s.AddBotScaleFactor*behind/t.mean()), MaxDifficulty))
}

func (s Settings) botSkill(difficulty int, t sides) float64 {
	if s.AddBotScaleFactor == 0 {
		return 0
	}
	return float64(difficulty) * t.mean() / (2 * s.AddBotScaleFactor)
}

// fieldGap is the gap between the teams once their bots have joined.
func (s Settings) fieldGap(t sides) float64 {
	return math.Abs(t.lead() + s.botSkill(s.firstBot(Red, t), t) - s.botSkill(s.firstBot(Blue, t), t))
}
