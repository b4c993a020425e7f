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
	// longestStep keeps a stall of this machine from looking like a dead link to the simulated server.
	longestStep = 3 * time.Second
	// typingGap is the least time between two of the user's lines, on the server's clock. It keeps piped lines within the sidecar's limits.
	typingGap = 20 * time.Second
	// questionAfter is how far into a match someone in the crowd asks fairfrag something.
	questionAfter = 200 * time.Second
	// walkoutAfter is how far into every other match two players leave.
	walkoutAfter = 40 * time.Second

	guestName = "Guest" // the user
)

var (
	guest     = sim.Person{Name: guestName, Key: sim.Named(guestName).Key, Skill: 1.3, Attendance: 1.5}
	smallTalk = []string{"nice shot", "lag?", "cover me", "lol", "close one", "brb, pizza", "who has the shield?", "ouch", "good teams"}
	questions = []string{"skills", "ranks 5", "teams"}
)

// evening drives the simulated server in real time, and plays the people who talk to fairfrag.
type evening struct {
	game         *sim.Server
	screen       *Screen
	narrator     narrator
	steady       steadyBots
	webAdminOnly bool

	clock          time.Duration // the server's, since the demo began
	typeAt         time.Duration
	questionAt     time.Duration // zero if none is due
	walkoutAt      time.Duration // likewise
	asked, matches int
}

func newEvening(game *sim.Server, screen *Screen, pages string, webAdminOnly bool) *evening {
	return &evening{
		game: game, screen: screen, webAdminOnly: webAdminOnly,
		narrator: narrator{page: page{colour: screen.colour, width: screen.width}, pages: pages},
	}
}

func (e *evening) play(ctx context.Context) error {
	if _, err := io.WriteString(e.screen, e.narrator.welcome(e.webAdminOnly)); err != nil {
		return err
	}
	e.game.SetWilling(willing)
	e.game.Join(guest, sim.NoTeam)
	typed := e.screen.lines(ctx)
	frames := time.NewTicker(frame)
	defer frames.Stop()
	for last := time.Now(); ctx.Err() == nil; <-frames.C {
		now := time.Now()
		passed := min(speed*now.Sub(last), longestStep)
		last = now
		e.clock += passed
		e.game.Advance(passed)
		e.act(typed)
		events := e.game.TakeEvents()
		for _, event := range events {
			e.react(event)
		}
		if story := e.narrator.tell(e.steady.pass(e.clock, events)); story != "" {
			if _, err := io.WriteString(e.screen, story); err != nil {
				return err
			}
		}
	}
	return nil
}

// act types what is due. The user's lines wait while no match is on, when the answer would be lost with the map.
func (e *evening) act(typed <-chan string) {
	state := e.game.State()
	if state.Phase != sim.Playing || !state.Linked && !e.webAdminOnly {
		return
	}
	if e.questionAt != 0 && e.clock >= e.questionAt {
		e.questionAt = 0
		for _, seat := range state.Roster {
			if !seat.Bot && seat.Name != guestName {
				e.enter(seat.Name, "mutate "+questions[e.asked%len(questions)])
				e.asked++
				break
			}
		}
	}
	if e.walkoutAt != 0 && e.clock >= e.walkoutAt {
		e.walkoutAt = 0
		e.walkOut(state)
	}
	if e.clock < e.typeAt {
		return
	}
	select {
	case line := <-typed:
		e.enter(guestName, line)
		e.typeAt = e.clock + typingGap
	default:
	}
}

// enter is a player typing a line. Without the mutator a command only reaches fairfrag through chat.
func (e *evening) enter(name, line string) {
	if word, command, _ := strings.Cut(line, " "); strings.EqualFold(word, "mutate") && !e.webAdminOnly {
		e.game.Mutate(name, strings.TrimSpace(command))
	} else {
		e.game.Say(name, line)
	}
}

func (e *evening) react(event sim.Event) {
	if event.Kind != sim.MatchBegan {
		return
	}
	e.questionAt = e.clock + questionAfter
	if e.matches++; e.matches%2 == 1 {
		e.walkoutAt = e.clock + walkoutAfter
	}
}

// walkOut has the two best of the user's opponents leave, which tips the match.
func (e *evening) walkOut(state sim.State) {
	user, _ := state.Seat(guestName)
	opponents := slices.DeleteFunc(state.Roster, func(s sim.Seat) bool { return s.Bot || s.Spectator || s.Team == user.Team })
	slices.SortFunc(opponents, func(a, b sim.Seat) int { return cmp.Compare(b.Skill, a.Skill) })
	for _, seat := range opponents[:min(2, len(opponents)/2)] {
		e.game.Leave(seat.Name)
	}
}
