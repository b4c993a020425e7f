package demo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

// publicPrefix marks what fairfrag says to everyone. Over the bridge, each player gets a private copy.
const publicPrefix = "[fairfrag] "

// narrator turns the server's events into lines for people.
type narrator struct {
	formatter
	pagesURL string

	asker     string          // who typed the latest command
	began     bool            // the match on this map has begun
	swapped   map[string]bool // who has ended up on the other team through the moves before the start
	asked     map[string]bool // who has been asked to switch teams in this match
	justMoved map[string]bool // whose next private message is only about their move, and is not shown
}

func (n *narrator) welcome(webAdminOnly bool) string {
	link := "the bridge mutator"
	if webAdminOnly {
		link = "WebAdmin alone"
	}
	commands := n.paint(amber, "mutate skills") + ", " + n.paint(amber, "mutate ranks") + ", " + n.paint(amber, "mutate help")
	return n.line(bold, "demo", fmt.Sprintf("A simulated UT2004 server runs at %d times real speed.", speed)) +
		n.line(bold, "demo", "fairfrag keeps its teams fair through "+link+".") +
		n.line(bold, "pages", n.paint(bold, n.pagesURL)) +
		n.line(bold, "pages", fmt.Sprintf("/fairness compares %d weeks without fairfrag and %d with it.", weeksBefore, weeksWith)) +
		n.line(bold, "you", "are on the server as "+guestName+". Ctrl-C stops.") +
		n.line(bold, "type", commands+", or any chat")
}

// describeAll returns the lines for what happened in one step.
func (n *narrator) describeAll(events []sim.Event) string {
	var b strings.Builder
	for _, e := range events {
		b.WriteString(n.describe(e))
	}
	return b.String()
}

// move prints nothing before the start, because the teams may be picked several times. lineUp shows the outcome.
func (n *narrator) move(e sim.Event) string {
	n.justMoved[e.Name] = true
	if n.began && (n.asked[e.Name] || e.Name == guestName) { // the guest may have volunteered, and never comes late
		return n.line(green, "fairfrag", "moves "+n.name(e.Name, e.Team)+" to "+n.team(e.Team)+" at their death, at no cost to them")
	}
	if n.began {
		return n.line(green, "fairfrag", "puts "+n.name(e.Name, e.Team)+" on "+n.team(e.Team)+" before their first spawn")
	}
	n.swapped[e.Name] = !n.swapped[e.Name]
	return ""
}

// question adds advice for the guest, since at the demo's speed a question is open for about a second.
func (n *narrator) question(e sim.Event) string {
	n.asked[e.Name] = true
	lines := n.line(green, "fairfrag", "asks "+n.name(e.Name, e.Team)+": "+text.Plain(e.Text))
	if e.Name == guestName {
		lines += n.line(bold, "type", n.paint(amber, "volunteer")+" to say yes in advance, because at this speed a question closes within a second")
	}
	return lines
}

// expectAnswer notes that a player's next private messages answer their command.
func (n *narrator) expectAnswer(name string) {
	n.asker = name
	delete(n.justMoved, name)
}

// shows reports whether a private message is shown: all of the guest's are, and the answers to the latest command.
func (n *narrator) shows(e sim.Event) bool {
	return e.Name == guestName || e.Name == n.asker && !strings.HasPrefix(e.Text, publicPrefix)
}

func (n *narrator) describe(e sim.Event) string {
	who, said := n.name(e.Name, e.Team), text.Plain(e.Text)
	switch {
	case e.Kind == sim.MapLoaded:
		n.began, n.lastLabel = false, ""
		n.swapped, n.asked, n.justMoved = map[string]bool{}, map[string]bool{}, map[string]bool{}
		return "\n" + n.paint(bold, "== "+e.Map.Type.String()+" on "+e.Map.Name+" ==") + "  " + n.paint(dim, n.pagesURL) + "\n"
	case e.Kind == sim.MatchBegan:
		n.began = true
		return n.lineUp(e.Roster)
	case e.Kind == sim.MatchEnded:
		n.began, n.asker = false, ""
		return n.result(e)
	case e.Kind == sim.Scored:
		return n.line(dim, "game", who+" "+said+": "+n.score(e.TeamScores))
	case e.Kind == sim.Mutated:
		n.expectAnswer(e.Name)
		return n.line(amber, "console", who+" types mutate "+said)
	case e.Kind == sim.Moved:
		return n.move(e)
	case e.Kind == sim.Asked:
		return n.question(e)
	case (e.Kind == sim.Told || e.Kind == sim.Shown) && n.justMoved[e.Name]:
		delete(n.justMoved, e.Name)
		return ""
	case e.Kind == sim.Told && n.shows(e):
		return n.line(green, "answer", strings.TrimPrefix(said, publicPrefix))
	case e.Kind == sim.Said && e.Name == "":
		return n.line(green, "fairfrag", strings.TrimPrefix(said, publicPrefix))
	case e.Kind == sim.Said:
		if strings.HasPrefix(said, "!") {
			n.expectAnswer(e.Name)
		}
		return n.line(amber, "chat", who+": "+said)
	case e.Kind == sim.Lost && e.Name == guestName:
		return n.line(dim, "game", "drops your line: the whole server may say under 200 characters a second")
	case e.Bot:
		return n.bot(e)
	case !n.began: // lineUp will show who has come, and on which team
		return ""
	}
	return n.rosterChange(e)
}

func (n *narrator) rosterChange(e sim.Event) string {
	var change string
	switch e.Kind {
	case sim.Joined:
		change = "joins on " + n.team(e.Team)
		if e.Team == sim.NoTeam {
			change = "joins as a spectator"
		}
	case sim.Left:
		change = "leaves"
	case sim.Spectated:
		change = "goes to the spectators"
	case sim.Returned:
		change = "is back on " + n.team(e.Team)
	case sim.Switched:
		change = "switches to " + n.team(e.Team)
	case sim.Renamed:
		change = "is now " + n.name(e.Text, e.Team)
	default:
		return ""
	}
	return n.line(dim, "game", n.name(e.Name, e.Team)+" "+change)
}

func (n *narrator) bot(e sim.Event) string {
	who, difficulty := n.name(e.Name, e.Team), balancer.DifficultyName(e.Difficulty)
	switch e.Kind {
	case sim.Joined:
		return n.line(green, "bots", who+" ("+difficulty+") fills in on "+n.team(e.Team))
	case sim.Retuned:
		return n.line(green, "bots", who+" now plays as "+difficulty)
	}
	return n.line(green, "bots", who+" is no longer needed")
}

func (n *narrator) names(roster []sim.Seat, keep func(sim.Seat) bool) string {
	var names []string
	for _, seat := range roster {
		if keep(seat) {
			names = append(names, n.name(seat.Name, seat.Team))
		}
	}
	return strings.Join(names, ", ")
}

func (n *narrator) lineUp(roster []sim.Seat) (lines string) {
	if moved := n.names(roster, func(seat sim.Seat) bool { return n.swapped[seat.Name] }); moved != "" {
		lines = n.line(green, "fairfrag", "picks fair teams, which moves "+moved)
	}
	lines += n.line(dim, "game", "The match begins.")
	for _, team := range []sim.Team{sim.Red, sim.Blue} {
		lines += n.line(teamStyles[team], team.String(), n.names(roster, func(seat sim.Seat) bool { return seat.Team == team }))
	}
	return lines
}

func (n *narrator) score(scores [2]float64) string {
	return n.paint(teamStyles[sim.Red], fmt.Sprint(scores[0])) + "-" + n.paint(teamStyles[sim.Blue], fmt.Sprint(scores[1]))
}

func (n *narrator) result(e sim.Event) string {
	seats := slices.SortedStableFunc(slices.Values(e.Roster), func(a, b sim.Seat) int { return cmp.Compare(b.Score, a.Score) })
	var best []string
	for _, seat := range seats[:min(3, len(seats))] {
		best = append(best, fmt.Sprintf("%s %d", n.name(seat.Name, seat.Team), int(seat.Score)))
	}
	outcome := "The match is over."
	if e.Team != sim.NoTeam {
		outcome = "The match ends " + n.score(e.TeamScores) + ", and goes to " + n.team(e.Team) + "."
	}
	return n.line(bold, "result", outcome+" Best: "+strings.Join(best, ", "))
}
