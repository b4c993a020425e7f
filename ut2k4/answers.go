package ut2k4

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

const (
	defaultTop = 10
	maxTop     = 200
	// In public, a longer list gives way to the page's address.
	publicRankLines  = 3
	publicSkillLines = 6
)

var commandHelp = []struct{ usage, does string }{
	{"teams", "draws fair teams or, during a match, names the best swap (also: balance)"},
	{"skills", "both teams' skills and chances"},
	{"rank", "your rank; add a name for someone else's"},
	{"ranks", "the top 10; ranks N for up to 200"},
	{"claim CODE", "lets the lobby know who you are"},
}

// helpAnswer explains each command in private, and only lists them in public.
func helpAnswer(c command, claims bool, pageURL string) []string {
	commands, list := commandHelp, "Commands: !teams, !balance, !skills, !rank, !ranks, !ranks N"
	if claims {
		list += ", !claim CODE"
	} else {
		commands = commands[:len(commands)-1]
	}
	if !c.private {
		return append([]string{list + ", !help"}, seePage(pageURL)...)
	}
	var lines []string
	for _, command := range commands {
		lines = append(lines, "mutate "+command.usage+": "+command.does)
	}
	return append(lines, seePage(pageURL)...)
}

func seePage(pageURL string) []string {
	if pageURL == "" {
		return nil
	}
	return wrap("All ranks:", []string{pageURL})
}

// parseTop reads the N of "ranks N".
func parseTop(argument string) (n int, ok bool) {
	if argument == "" {
		return defaultTop, true
	}
	n, err := strconv.Atoi(argument)
	return n, err == nil && n >= 1 && n <= maxTop
}

func ranksAnswer(c command, top []ranks.Row, pageURL string) []string {
	lines, shown := rankLines(top), top
	for !c.private && len(lines) > publicRankLines {
		shown = shown[:min(len(shown)-1, 2*defaultTop)]
		lines = rankLines(shown)
	}
	if len(shown) < len(top) {
		lines = append(lines, seePage(pageURL)...)
	}

	if me := c.asker.standing; !me.Hidden && !slices.ContainsFunc(shown, func(row ranks.Row) bool { return row.ID == me.ID }) {
		lines = append(lines, place(c.asker.name, me))
	}
	return lines
}

func place(name string, s ranks.Standing) string {
	if s.Rank == 0 {
		return fmt.Sprintf("%s needs %s to be ranked.", name, moreGames(s.GamesNeeded))
	}
	return fmt.Sprintf("%s is number %d, with skill %.1f.", name, s.Rank, s.Skill)
}

func rankAnswer(c command, name string, s ranks.Standing, pageURL string) []string {
	if s.Hidden {
		return []string{name + " is not listed in the ranks."}
	}
	if !s.Known {
		return []string{place(name, s)}
	}
	lines := wrap(place(name, s), []string{fmt.Sprintf("Rating %.0f, games %d.", s.Estimate.Value, s.Games)})
	if c.private && pageURL != "" {
		lines = append(lines, strings.TrimSuffix(pageURL, "/")+"/players/"+s.ID.String())
	}
	return lines
}

func rankLines(top []ranks.Row) []string {
	if len(top) == 0 {
		return []string{"Nobody is ranked yet."}
	}
	items := make([]string, len(top))
	for i, row := range top {
		items[i] = fmt.Sprintf("%d. %s %.1f", row.Rank, row.Name, row.Skill)
	}
	return wrap(fmt.Sprintf("Top %d:", len(top)), items)
}

func moreGames(n int) string {
	if n <= 1 {
		return "1 more game"
	}
	return fmt.Sprintf("%d more games", n)
}

// skillsAnswer lists those who take the field: see referee.field.
func skillsAnswer(c command, field []player, teamGame bool, redChance float64) []string {
	if !teamGame {
		lines := wrap("Skills:", skillItems(field))
		if !c.private {
			lines = lines[:min(len(lines), publicSkillLines)]
		}
		return lines
	}
	var lines, heads []string
	var totals [2]float64
	redPercent := math.Round(100 * redChance)
	for i, team := range bothTeams {
		members := slices.DeleteFunc(slices.Clone(field), func(p player) bool { return p.team != team })
		for _, p := range members {
			totals[i] += p.standing.Skill
		}
		head := fmt.Sprintf("%s %.1f, %.0f%% to win", title(team), totals[i], [2]float64{redPercent, 100 - redPercent}[i])
		heads = append(heads, head)
		lines = append(lines, wrap(head+":", skillItems(members))...)
	}
	if !c.private && len(lines) > publicSkillLines {
		lines = []string{strings.Join(heads, "; ") + "."}
	}
	return append(lines, fmt.Sprintf("Difference in skill: %.1f.", math.Abs(totals[0]-totals[1])))
}

func skillItems(players []player) []string {
	if len(players) == 0 {
		return []string{"nobody"}
	}
	slices.SortStableFunc(players, func(a, b player) int { return cmp.Compare(b.standing.Skill, a.standing.Skill) })
	items := make([]string, len(players))
	for i, p := range players {
		switch s := p.standing; {
		case p.bot && p.difficulty == unknownDifficulty:
			items[i] = p.name + " (bot)"
		case p.bot:
			items[i] = fmt.Sprintf("%s %.1f (%s bot)", p.name, s.Skill, balancer.DifficultyName(p.difficulty))
		case s.Hidden:
			items[i] = p.name
		case s.Rank > 0:
			items[i] = fmt.Sprintf("%s %.1f (#%d)", p.name, s.Skill, s.Rank)
		default:
			items[i] = fmt.Sprintf("%s %.1f (unranked)", p.name, s.Skill)
		}
	}
	return items
}

func title(team balancer.Team) string { return strings.ToUpper(team.String()[:1]) + team.String()[1:] }

// balance answers "teams" and "balance", and has the next decision made afresh.
func (r *referee) balance(now time.Time) []string {
	switch {
	case !r.roster.balanced():
		return []string{"There are no teams to balance in this game."}
	case r.phase() == Ended:
		return []string{"The match is over. Teams are drawn before the next one."}
	}
	r.rebalance()
	humans := r.roster.humans()
	if r.phase() == Playing {
		return r.swapAdvice(humans)
	}
	switch moves := r.drawMoves(now, humans); {
	case len(moves) == 0:
		return []string{"The teams are drawn: nobody needs to move."}
	case r.roster.link == Bridge:
		return []string{"Drawing the teams."}
	case len(allowedSwitches(moves, humans, r.roster.freeSwitch)) == 0:
		return []string{"The teams could be fairer, but this server does not let players swap."}
	}
	return nil // the draw will say who should switch
}

func (r *referee) swapAdvice(humans []player) []string {
	changes := slices.DeleteFunc(balancer.Changes(weigh(humans, measureOf(r.settings.Strategy)), r.settings), func(c balancer.Change) bool { return len(c.Players) < 2 })
	if len(changes) == 0 {
		return []string{"Bots are fitted. No swap would make the teams fairer."}
	}
	lines := []string{fmt.Sprintf("Bots are fitted. Fairest swap: %s with %s.", humans[changes[0].Players[0]].name, humans[changes[0].Players[1]].name)}
	if !r.roster.freeSwitch {
		lines = append(lines, "This server does not let players swap, so play on.")
	}
	return lines
}
