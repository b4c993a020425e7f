package demo

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

const (
	speed = 20 // a match of ten minutes takes half a minute
	frame = 25 * time.Millisecond
	// longestStep limits one step, so that a stall of this machine does not make the mutator's connection time out.
	longestStep = 3 * time.Second
	// typingGap is the least time between two of the user's lines, on the server's clock. It keeps piped lines within the sidecar's limits.
	typingGap = 20 * time.Second
	// questionAfter is how far into a match someone in the crowd asks fairfrag something.
	questionAfter = 200 * time.Second
	// leaveAfter is how far into every other match two players leave.
	leaveAfter = 40 * time.Second

	guestName = "Guest" // the user
)

var (
	guest     = sim.Person{Name: guestName, Key: sim.Named(guestName).Key, Skill: 1.3, Attendance: 1.5}
	chatter   = []string{"nice shot", "lag?", "cover me", "lol", "close one", "brb, pizza", "who has the shield?", "ouch", "good teams"}
	questions = []string{"skills", "ranks 5", "teams"}
)

// liveGame drives the simulated server in real time, and plays the people who talk to fairfrag.
type liveGame struct {
	server       *sim.Server
	screen       *Screen
	narrator     narrator
	bots         botFilter
	webAdminOnly bool

	clock          time.Duration // the server's, since the demo began
	typeAt         time.Duration // when the user's next line may be typed
	questionAt     time.Duration // zero if none is due
	leaveAt        time.Duration // zero if nobody is due to leave
	asked, matches int
}

func newLiveGame(server *sim.Server, screen *Screen, pagesURL string, webAdminOnly bool) *liveGame {
	return &liveGame{
		server: server, screen: screen, webAdminOnly: webAdminOnly,
		narrator: narrator{formatter: formatter{colour: screen.colour, width: screen.width}, pagesURL: pagesURL},
	}
}

func (g *liveGame) play(ctx context.Context) error {
	if _, err := io.WriteString(g.screen, g.narrator.welcome(g.webAdminOnly)); err != nil {
		return err
	}
	g.server.SetWilling(willing)
	g.server.Join(guest, sim.NoTeam)
	typed := g.screen.lines(ctx)
	frames := time.NewTicker(frame)
	defer frames.Stop()
	for last := time.Now(); ctx.Err() == nil; <-frames.C {
		now := time.Now()
		passed := min(speed*now.Sub(last), longestStep)
		last = now
		g.clock += passed
		g.server.Advance(passed)
		g.act(typed)
		events := g.server.TakeEvents()
		for _, event := range events {
			g.schedule(event)
		}
		if lines := g.narrator.describeAll(g.bots.filter(g.clock, events)); lines != "" {
			if _, err := io.WriteString(g.screen, lines); err != nil {
				return err
			}
		}
	}
	return nil
}

// act does what schedule has planned, and types the user's next line.
// Lines wait until a match is on, because an answer would be lost in a map change.
func (g *liveGame) act(typed <-chan string) {
	state := g.server.State()
	if state.Phase != sim.Playing || !state.Linked && !g.webAdminOnly {
		return
	}
	if g.questionAt != 0 && g.clock >= g.questionAt {
		g.questionAt = 0
		for _, seat := range state.Roster {
			if !seat.Bot && seat.Name != guestName {
				g.enter(seat.Name, "mutate "+questions[g.asked%len(questions)])
				g.asked++
				break
			}
		}
	}
	if g.leaveAt != 0 && g.clock >= g.leaveAt {
		g.leaveAt = 0
		g.removeOpponents(state)
	}
	if g.clock < g.typeAt {
		return
	}
	select {
	case line := <-typed:
		g.enter(guestName, line)
		g.typeAt = g.clock + typingGap
	default:
	}
}

// enter has a player type a line. Without the mutator, a command can only reach fairfrag through chat.
func (g *liveGame) enter(name, line string) {
	if word, command, _ := strings.Cut(line, " "); strings.EqualFold(word, "mutate") && !g.webAdminOnly {
		g.server.Mutate(name, strings.TrimSpace(command))
	} else {
		g.server.Say(name, line)
	}
}

// schedule plans the question and the leavers of a match that has just begun.
func (g *liveGame) schedule(event sim.Event) {
	if event.Kind != sim.MatchBegan {
		return
	}
	g.questionAt = g.clock + questionAfter
	if g.matches++; g.matches%2 == 1 {
		g.leaveAt = g.clock + leaveAfter
	}
}

// removeOpponents has the two best of the user's opponents leave, which unbalances the match.
func (g *liveGame) removeOpponents(state sim.State) {
	user, _ := state.Seat(guestName)
	opponents := slices.DeleteFunc(state.Roster, func(s sim.Seat) bool { return s.Bot || s.Spectator || s.Team == user.Team })
	slices.SortFunc(opponents, func(a, b sim.Seat) int { return cmp.Compare(b.Skill, a.Skill) })
	for _, seat := range opponents[:min(2, len(opponents)/2)] {
		g.server.Leave(seat.Name)
	}
}
