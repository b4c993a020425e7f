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

// narrator turns the server's events into lines for people.
type narrator struct {
	page
	pages string // their address

	asker     string          // who typed the latest command
	began     bool            // play, on this map
	drawn     map[string]bool // who is, so far, on another team than they came to the map with
	asked     map[string]bool // to switch teams, in this match
	justMoved map[string]bool // whose next private line only tells them of their move
}

func (n *narrator) welcome(webAdminOnly bool) string {
	link := "the bridge mutator"
	if webAdminOnly {
		link = "WebAdmin alone"
	}
	commands := n.paint(amber, "mutate skills") + ", " + n.paint(amber, "mutate ranks") + ", " + n.paint(amber, "mutate help")
	return n.line(bold, "demo", fmt.Sprintf("A simulated UT2004 server runs at %d times real speed.", speed)) +
		n.line(bold, "demo", "fairfrag keeps its teams fair through "+link+".") +
		n.line(bold, "pages", n.paint(bold, n.pages)) +
		n.line(bold, "pages", fmt.Sprintf("/fairness compares %d weeks without fairfrag and %d with it.", weeksBefore, weeksWith)) +
		n.line(bold, "you", "play there as "+guestName+". Ctrl-C stops.") +
		n.line(bold, "type", commands+", or any chat")
}

// tell returns the lines for what happened in one step.
func (n *narrator) tell(events []sim.Event) string {
	var b strings.Builder
	for _, e := range events {
		b.WriteString(n.event(e))
	}
	return b.String()
}

// move is silent before the start, when the teams are drawn anew for each arrival: the line-up gives the outcome.
func (n *narrator) move(e sim.Event) string {
	n.justMoved[e.Name] = true
	if n.began && (n.asked[e.Name] || e.Name == guestName) { // the guest may have volunteered, and never comes late
		return n.line(green, "fairfrag", "moves "+n.name(e.Name, e.Team)+" to "+n.team(e.Team)+" at their death, at no cost to them")
	}
	if n.began {
		return n.line(green, "fairfrag", "puts "+n.name(e.Name, e.Team)+" on "+n.team(e.Team)+" before their first spawn")
	}
	n.drawn[e.Name] = !n.drawn[e.Name]
	return ""
}

// question adds advice for the guest, since at the demo's speed a question is open for about a second.
func (n *narrator) question(e sim.Event) string {
	n.asked[e.Name] = true
	lines := n.line(green, "fairfrag", "asks "+n.name(e.Name, e.Team)+": "+text.Plain(e.Text))
	if e.Name == guestName {
		lines += n.line(bold, "type", n.paint(amber, "volunteer")+" to say yes for good: at this speed a question closes at once")
	}
	return lines
}

// heed notes that what a player is told next answers their command.
func (n *narrator) heed(name string) {
	n.asker = name
	delete(n.justMoved, name)
}

func (n *narrator) event(e sim.Event) string {
	who, said := n.name(e.Name, e.Team), text.Plain(e.Text)
	switch {
	case e.Kind == sim.MapLoaded:
		n.began, n.speaker = false, ""
		n.drawn, n.asked, n.justMoved = map[string]bool{}, map[string]bool{}, map[string]bool{}
		return "\n" + n.paint(bold, "== "+e.Map.Type.String()+" on "+e.Map.Name+" ==") + "  " + n.paint(dim, n.pages) + "\n"
	case e.Kind == sim.MatchBegan:
		n.began = true
		return n.lineUp(e.Roster)
	case e.Kind == sim.MatchEnded:
		n.began, n.asker = false, ""
		return n.result(e)
	case e.Kind == sim.Scored:
		return n.line(dim, "game", who+" "+said+": "+n.standing(e.TeamScores))
	case e.Kind == sim.Mutated:
		n.heed(e.Name)
		return n.line(amber, "console", who+" types mutate "+said)
	case e.Kind == sim.Moved:
		return n.move(e)
	case e.Kind == sim.Asked:
		return n.question(e)
	case (e.Kind == sim.Told || e.Kind == sim.Shown) && n.justMoved[e.Name]:
		delete(n.justMoved, e.Name)
		return ""
	case e.Kind == sim.Told && (e.Name == guestName || e.Name == n.asker): // what others are told unasked would flood the screen
		return n.line(green, "answer", strings.TrimPrefix(said, "[fairfrag] "))
	case e.Kind == sim.Said && e.Name == "":
		return n.line(green, "fairfrag", strings.TrimPrefix(said, "[fairfrag] "))
	case e.Kind == sim.Said:
		if strings.HasPrefix(said, "!") {
			n.heed(e.Name)
		}
		return n.line(amber, "chat", who+": "+said)
	case e.Kind == sim.Lost && e.Name == guestName:
		return n.line(dim, "game", "drops your line: the whole server may say under 200 characters a second")
	case e.Bot:
		return n.bot(e)
	case !n.began: // the line-up will say who came, and where they stand
		return ""
	}
	deed, worthTelling := map[sim.EventKind]string{
		sim.Joined:    "joins on " + n.team(e.Team),
		sim.Left:      "leaves",
		sim.Spectated: "goes to the spectators",
		sim.Returned:  "is back on " + n.team(e.Team),
		sim.Switched:  "switches to " + n.team(e.Team),
		sim.Renamed:   "is now " + n.name(e.Text, e.Team),
	}[e.Kind]
	if !worthTelling {
		return ""
	}
	return n.line(dim, "game", who+" "+deed)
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
	if moved := n.names(roster, func(seat sim.Seat) bool { return n.drawn[seat.Name] }); moved != "" {
		lines = n.line(green, "fairfrag", "draws fair teams, which moves "+moved)
	}
	lines += n.line(dim, "game", "The match begins.")
	for _, team := range []sim.Team{sim.Red, sim.Blue} {
		lines += n.line(teamStyles[team], team.String(), n.names(roster, func(seat sim.Seat) bool { return seat.Team == team }))
	}
	return lines
}

func (n *narrator) standing(scores [2]float64) string {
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
		outcome = "The match ends " + n.standing(e.TeamScores) + ", and goes to " + n.team(e.Team) + "."
	}
	return n.line(bold, "result", outcome+" Best: "+strings.Join(best, ", "))
}
