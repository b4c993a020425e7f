package playerlist

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"text/tabwriter"

	"github.com/fairfrag/fairfrag/balancer"
)

// Print writes the teams for people to read.
func (t Teams) Print(w io.Writer) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	red := t.printTeam(out, balancer.Red, t.Red)
	blue := t.printTeam(out, balancer.Blue, t.Blue)
	fmt.Fprintf(out, "Difference: %s\n", t.format(math.Abs(red-blue)))
	if t.RedChance != nil {
		percent := math.Round(100 * *t.RedChance)
		fmt.Fprintf(out, "Chance to win: red %.0f%%, blue %.0f%%\n", percent, 100-percent)
	}
	return out.Flush()
}

func (t Teams) printTeam(out io.Writer, team balancer.Team, players []Player) (total float64) {
	title := [...]string{balancer.Red: "Red", balancer.Blue: "Blue"}[team]
	if t.RedChance == nil {
		fmt.Fprintf(out, "%s\tskill\n", title)
	} else {
		fmt.Fprintf(out, "%s\trating\tskill\n", title)
	}
	for _, p := range players {
		total += p.strength()
		fmt.Fprintf(out, "  %s\t%s", p.Name, t.format(p.strength()))
		if t.RedChance != nil {
			fmt.Fprintf(out, "\t%.1f", p.Skill)
		}
		if p.Party != "" {
			fmt.Fprintf(out, "\t(%s)", p.Party)
		}
		fmt.Fprintln(out)
	}
	for _, bot := range t.Bots {
		if bot.Team == team.String() {
			total += bot.Skill
			fmt.Fprintf(out, "  (%s bot)\t%s\n", balancer.DifficultyName(bot.Difficulty), t.format(bot.Skill))
		}
	}
	fmt.Fprintf(out, "  total\t%s\n\n", t.format(total))
	return total
}

// format shows a rating whole, and a skill with up to two decimals.
func (t Teams) format(x float64) string {
	if t.RedChance != nil {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(math.Round(100*x)/100, 'f', -1, 64)
}
