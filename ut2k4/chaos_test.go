package ut2k4_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

// Whatever happens at whatever moment, the game is not harmed, and once it is quiet the teams are level.
func TestRandomEventsDoNoHarm(t *testing.T) {
	t.Parallel()
	for _, seed := range []uint64{0, 2, 37, 115} { // in the last two, a latecomer dies in the instant of spawning
		rng := rand.New(rand.NewPCG(seed, 0))
		links := [][]ut2k4.Link{byWebAdmin, byBridge, bothLinks}[seed%3]
		game := func(c *sim.Config) {
			c.Seed, c.Peaceful, c.HoldStart, c.TimeLimit, c.MinPlayers = seed, false, false, 8, rng.IntN(9)
			c.Warmup, c.FreeSwitching, c.Buffered = 30*rng.IntN(2), rng.IntN(2) == 0, rng.IntN(2) == 0
			maps := sim.MapsOf(sim.CTF, sim.TeamDeathmatch, sim.Onslaught, sim.Assault)
			at := rng.IntN(len(maps) - 1)
			c.Maps = maps[at : at+1+rng.IntN(2)] // a list of one plays the same map again
		}
		t.Run(fmt.Sprint(seed, links), func(t *testing.T) {
			t.Parallel()
			play(t, setup{links: links, game: game, skills: skills, opts: fair(balancer.MidmatchAsk)}, func(e *env) {
				checked, consent := 0, consents{}
				for range 25 {
					for range 8 {
						e.randomEvent(rng)
						e.wait(rng.IntN(4))
						for _, event := range e.TakeEvents() {
							consent.check(e, event)
							if event.Kind == sim.Asked {
								e.Say(event.Name, []string{"yes", "yes", "no"}[rng.IntN(3)])
							}
						}
					}
					e.SetWebFault(sim.Healthy)
					if e.staysQuiet(45) {
						checked++
						e.expectLevelTeams()
					}
				}
				if checked == 0 {
					e.Error("it was never quiet")
				}
			})
		})
	}
}

func (e *env) randomEvent(rng *rand.Rand) {
	name := []string{"Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Player"}[rng.IntN(7)]
	team := sim.Red + sim.Team(rng.IntN(2))
	if _, present := e.State().Seat(name); !present && name != "Player" {
		person := sim.Named(name)
		if name == "Flo" { // shares Ann's key, as at a LAN party
			person.Key, person.GlobalID = sim.Named("Ann").Key, sim.Named("Ann").GlobalID
		}
		e.Leave("Player") // who may be this same person
		e.Join(person, team)
		return
	}
	events := []func(){
		func() { e.Leave(name) },
		func() { e.Leave(name) },
		func() { e.Spectate(name) },
		func() { e.Return(name, team) },
		func() { e.SwitchTeam(name, team) },
		func() { e.Reconnect(name) },
		func() { e.Rename(name, "WebAdmin") },
		func() { e.Leave("WebAdmin") },
		func() { e.Say(name, "!teams"); e.Mutate(name, "teams") },
		func() { e.SetWebFault(sim.WebFault(rng.IntN(4))) },
		func() { e.stop(); e.start() },
		func() { e.Drive(name, true) },
		e.DropBridge,
		e.ChangeMap,
	}
	events[rng.IntN(len(events))]()
}

// staysQuiet waits, and says whether a match has then run with the same humans for ten seconds.
func (e *env) staysQuiet(seconds int) bool {
	humans := func() string {
		state := e.State()
		red, _ := state.Count(sim.Red)
		blue, _ := state.Count(sim.Blue)
		return fmt.Sprint(state.Phase, red, blue)
	}
	e.wait(seconds - 10)
	before := humans()
	e.wait(10)
	return humans() == before && e.State().Phase == sim.Playing
}

func (e *env) expectLevelTeams() {
	e.Helper()
	state := e.State()
	redHumans, redBots := state.Count(sim.Red)
	blueHumans, blueBots := state.Count(sim.Blue)
	if redHumans+redBots != blueHumans+blueBots || min(redBots, blueBots) > 0 {
		e.Fatalf("%s: %s\n%+v\n%s", state.Map.Name, e.teams(), e.sidecar.View(), e.log.String())
	}
}
