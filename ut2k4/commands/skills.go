package commands

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/internal/chat"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
)

// publicSkillLines is the most lines that skills takes in public chat. A longer answer gives the totals alone.
const publicSkillLines = 6

func (h Handler) skills(r Request) []string {
	var players []referee.Player
	var teamGame bool
	h.Referee(func(ref *referee.Referee) { players, teamGame = ref.Participants(), ref.Roster().TeamGame })
	if !teamGame {
		lines := chat.Wrap("Skills:", skillItems(players))
		if !r.Private {
			lines = lines[:min(len(lines), publicSkillLines)]
		}
		return lines
	}
	var lines, heads []string
	var totals [2]float64
	redPercent := math.Round(100 * h.RedChance)
	for i, team := range referee.Teams {
		members := slices.DeleteFunc(slices.Clone(players), func(p referee.Player) bool { return p.Team != team })
		for _, p := range members {
			totals[i] += p.Standing.Skill
		}
		head := fmt.Sprintf("%s %.1f, %.0f%% to win", [2]string{"Red", "Blue"}[i], totals[i], [2]float64{redPercent, 100 - redPercent}[i])
		heads = append(heads, head)
		lines = append(lines, chat.Wrap(head+":", skillItems(members))...)
	}
	if !r.Private && len(lines) > publicSkillLines {
		lines = []string{strings.Join(heads, "; ") + "."}
	}
	return append(lines, fmt.Sprintf("Difference in skill: %.1f.", math.Abs(totals[0]-totals[1])))
}

func skillItems(players []referee.Player) []string {
	if len(players) == 0 {
		return []string{"nobody"}
	}
	slices.SortStableFunc(players, func(a, b referee.Player) int { return cmp.Compare(b.Standing.Skill, a.Standing.Skill) })
	items := make([]string, len(players))
	for i, p := range players {
		switch s := p.Standing; {
		case p.Bot && p.Difficulty == referee.UnknownDifficulty:
			items[i] = p.Name + " (bot)"
		case p.Bot:
			items[i] = fmt.Sprintf("%s %.1f (%s bot)", p.Name, s.Skill, balancer.DifficultyName(p.Difficulty))
		case s.Hidden:
			items[i] = p.Name
		case s.Rank > 0:
			items[i] = fmt.Sprintf("%s %.1f (#%d)", p.Name, s.Skill, s.Rank)
		default:
			items[i] = fmt.Sprintf("%s %.1f (unranked)", p.Name, s.Skill)
		}
	}
	return items
}
