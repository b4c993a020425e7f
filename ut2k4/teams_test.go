package ut2k4_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

var (
	skills     = map[string]float64{"Ann": 40, "Bob": 30, "Cy": 20, "Di": 10, "Ed": 25}
	byBridge   = []ut2k4.Link{ut2k4.Bridge}
	byWebAdmin = []ut2k4.Link{ut2k4.WebAdmin}
)

func freeSwitching(cfg *sim.Config) { cfg.FreeSwitching = true }

func TestBridgeDrawsBeforeTheStart(t *testing.T) {
	play(t, setup{links: byBridge, skills: skills, game: freeSwitching}, func(e *env) {
		e.join("Ann", "Di", "Bob", "Cy")
		e.wait(4)
		e.expectTeams("Ann Di", "Bob Cy")

		ann, _ := e.State().Seat("Ann")
		e.SwitchTeam("Bob", ann.Team)
		e.wait(4)
		e.expectTeams("Ann Di", "Bob Cy")
	})
}

func TestStartWaitsForTheLastDraw(t *testing.T) {
	play(t, setup{links: byBridge, skills: skills, game: func(c *sim.Config) { c.HoldStart = false }}, func(e *env) {
		e.join("Ann", "Di")
		e.wait(7)
		e.Join(sim.Named("Bob"), sim.Red)
		e.wait(1)
		e.join("Cy")
		e.wait(10)
		e.expectTeams("Ann Di", "Bob Cy")
		e.expect(string(e.State().Phase), "playing")
	})
}

// Twelve people load in, one every two seconds, so that most draws would move someone whom the last one moved.
func TestNobodyIsMovedTwiceWhilePeopleLoadIn(t *testing.T) {
	crowd := map[string]float64{}
	for i := range 12 {
		crowd[fmt.Sprint("P", i)] = float64(10 + 3*i)
	}
	play(t, setup{links: byBridge, skills: crowd, game: freeSwitching}, func(e *env) {
		for i := range 12 {
			e.Join(sim.Named(fmt.Sprint("P", i)), sim.NoTeam)
			e.wait(2)
		}
		e.wait(2)
		e.expectTeams("P0 P11 P3 P4 P7 P8", "P1 P10 P2 P5 P6 P9")
		e.wait(10)
		moves, lines := map[string]int{}, map[string]string{}
		for _, event := range e.TakeEvents() {
			switch event.Kind {
			case sim.Moved:
				moves[event.Name]++
			case sim.Told:
				lines[event.Name] += event.Text
			}
		}
		for _, seat := range e.State().Roster {
			if moves[seat.Name] > 1 {
				e.Errorf("%s was moved %d times", seat.Name, moves[seat.Name])
			}
			e.expect(lines[seat.Name], strings.Repeat("For fair teams, you play for "+seat.Team.String()+".", moves[seat.Name]))
		}
	})
}

func TestWarmUpIsBeforeTheStart(t *testing.T) {
	overEachLink(t, setup{skills: skills, game: func(c *sim.Config) { c.Warmup, c.HoldStart = 120, false }}, func(e *env) {
		e.join("Ann", "Bob", "Cy")
		e.wait(30)
		e.expect(fmt.Sprint(e.State().Phase, " ", e.sidecar.View().Phase, " ", strings.Count(e.teams(), "bot")), "warmup waiting 0")
		e.wait(130)
		e.expect(fmt.Sprint(e.sidecar.View().Phase, " ", strings.Count(e.teams(), "bot")), "playing 1")
	})
}

func TestWebAdminAsksOnceWhoShouldSwitch(t *testing.T) {
	play(t, setup{links: byWebAdmin, skills: skills, game: freeSwitching}, func(e *env) {
		e.join("Ann", "Cy", "Bob", "Di")
		e.wait(30)
		asked := e.heard("Ann")
		if asked != "For fair teams, please switch to red: Di\nFor fair teams, please switch to blue: Bob" &&
			asked != "For fair teams, please switch to red: Cy\nFor fair teams, please switch to blue: Ann" {
			t.Errorf("asked %q", asked)
		}
	})
}

func TestWebAdminDoesNotAskAgainWhilePeopleAreJoining(t *testing.T) {
	play(t, setup{links: byWebAdmin, skills: skills, game: freeSwitching}, func(e *env) {
		e.join("Ann", "Cy", "Bob", "Di")
		e.wait(7)
		e.TakeEvents()
		for i := range 12 {
			e.Join(sim.Named(fmt.Sprint("Guest", i)), sim.Red)
			e.wait(1)
		}
		e.expect(e.heard("Ann"), "")
		e.wait(20)
		if asked := e.heard("Ann"); !strings.Contains(asked, "switch to blue") {
			t.Errorf("asked %q", asked)
		}
	})
}

func TestWebAdminNeverAsksForARefusedSwitch(t *testing.T) {
	for name, logs := range map[string]func(*ut2k4.Options){"by the log": nil, "by the console": func(o *ut2k4.Options) { o.Logs = nil }} {
		t.Run(name, func(t *testing.T) {
			play(t, setup{links: byWebAdmin, skills: skills, opts: logs}, func(e *env) {
				e.join("Ann", "Cy", "Bob", "Di")
				e.wait(20)
				e.expect(e.heard("Ann"), "")
				e.expect(e.ask("Ann", "teams"), "The teams could be fairer, but this server does not let players swap.")
				e.expect(fmt.Sprint(strings.Count(e.log.String(), "bPlayersBalanceTeams=False")), "1")
			})
		})
	}
}

func TestBotsFollowThePlayers(t *testing.T) {
	overEachLink(t, setup{skills: skills, game: func(c *sim.Config) { c.MinPlayers, c.GameDifficulty = 8, 5 }}, func(e *env) {
		e.join("Ann", "Bob")
		e.wait(5)
		e.StartMatch()
		e.wait(5)
		e.expectTeams("Ann", "Bob")

		bob, _ := e.State().Seat("Bob")
		e.Join(sim.Named("Cy"), bob.Team)
		e.wait(5)
		cy, _ := e.State().Seat("Cy")
		if cy.Team != bob.Team {
			t.Fatalf("teams are %s", e.teams())
		}
		e.expectTeams("Ann bot1", "Bob Cy") // 4 × 10 / 30

		e.Spectate("Ann")
		e.wait(5)
		e.expectTeams("bot0 bot7", "Bob Cy")
		e.Leave("Cy")
		e.wait(5)
		e.expectTeams("bot4", "Bob")
		e.Leave("Bob")
		e.wait(5)
		e.expectTeams("", "")
	})
}

func TestMinPlayersPerTeam(t *testing.T) {
	overEachLink(t, setup{skills: skills, opts: func(o *ut2k4.Options) { o.Settings.MinPlayersPerTeam = 3 }}, func(e *env) {
		e.join("Ann", "Di")
		e.wait(20)
		e.StartMatch()
		e.wait(5)
		e.expectTeams("Ann bot0 bot0", "Di bot0 bot5") // 4 × 30 / 25
	})
}

func TestHumansAgainstBotsAreLeftAlone(t *testing.T) {
	overEachLink(t, setup{skills: skills, game: func(c *sim.Config) { c.VsBots, c.FreeSwitching = true, true }}, func(e *env) {
		e.join("Ann", "Bob", "Cy")
		e.wait(10)
		e.StartMatch()
		e.wait(10)
		status := e.sidecar.Status()
		e.expect(fmt.Sprint(e.team(sim.Blue), e.heard("Ann"), status.Moves, status.BotOrders), "Ann Bob Cy0 0")
	})
}

func TestComingBackIsNoWayToPickATeam(t *testing.T) {
	play(t, setup{links: byBridge, skills: skills, game: freeSwitching}, func(e *env) {
		e.join("Ann", "Di", "Bob", "Cy", "Ed")
		e.wait(5)
		e.StartMatch()
		e.wait(5)
		before := e.teams()
		for _, name := range []string{"Ann", "Bob", "Cy", "Di", "Ed"} {
			seat, _ := e.State().Seat(name)
			other := sim.Red + sim.Blue - seat.Team
			e.Spectate(name)
			e.wait(3)
			e.Return(name, other)
			e.wait(10)
			e.expect(e.teams(), before)
			e.Leave(name)
			e.wait(3)
			e.Join(sim.Named(name), other)
			e.wait(10)
			e.expect(e.teams(), before)
		}
	})
}

func TestLatecomerJoinsTheWeakerTeam(t *testing.T) {
	play(t, setup{links: byBridge, skills: skills, game: freeSwitching}, func(e *env) {
		e.join("Ann", "Di")
		e.wait(5)
		e.StartMatch()
		e.wait(5)
		ann, _ := e.State().Seat("Ann")
		e.Join(sim.Named("Bob"), ann.Team)
		e.wait(10)
		e.expectTeams("Ann bot0", "Bob Di")
	})
}

func TestReservedTeamsHold(t *testing.T) {
	play(t, setup{links: byBridge, skills: skills}, func(e *env) {
		teams := map[ranks.PlayerID]balancer.Team{}
		for name, team := range map[string]balancer.Team{"Ann": balancer.Blue, "Bob": balancer.Blue, "Cy": balancer.Red, "Di": balancer.Red} {
			who, _ := e.store.Lookup([]ranks.Who{{Key: sim.Named(name).Key}}, "", time.Now())
			teams[who[0].ID] = team
		}
		e.sidecar.Reserve(teams, time.Now().Add(time.Minute))
		e.join("Ann", "Cy", "Di")
		e.wait(5)
		e.StartMatch()
		e.Join(sim.Named("Bob"), sim.Red)
		e.wait(10)
		e.expect(e.teams(), "Cy Di | Ann Bob")
	})
}

// The lobby counts on this to tell a map change from everyone's leaving.
func TestMapChangeIsSeenAsOffline(t *testing.T) {
	overEachLink(t, setup{skills: skills}, func(e *env) {
		e.join("Ann", "Bob")
		e.wait(20)
		e.ChangeMap()
		for range 60 {
			e.wait(1)
			if humans, online := e.sidecar.Playing(); !online {
				return
			} else if len(humans) != 2 || e.State().Phase != sim.Loading {
				e.Fatalf("still online, with %v", humans)
			}
		}
		e.Error("never offline")
	})
}

func TestDryRunTouchesNothing(t *testing.T) {
	overEachLink(t, setup{skills: skills, game: freeSwitching, opts: func(o *ut2k4.Options) { o.DryRun = true }}, func(e *env) {
		e.join("Ann", "Cy", "Bob", "Di", "Ed")
		before := e.teams()
		e.wait(10)
		e.StartMatch()
		e.wait(20)
		e.expect(e.ask("Ann", "ranks")+e.teams(), before)
		if log := e.log.String(); !strings.Contains(log, "would add a") || strings.Count(log, "would") > 8 {
			t.Errorf("logged %s", log)
		}
	})
}

// Two hours with a crowd that comes, goes, chats and fights, on every team game type.
func TestTeamsStayLevelOnABusyServer(t *testing.T) {
	t.Parallel()
	minutes := 120
	if raceDetector {
		minutes = 30
	}
	for seed, links := range [][]ut2k4.Link{byWebAdmin, byBridge, bothLinks} {
		game := func(c *sim.Config) {
			c.Seed, c.Crowd, c.Peaceful, c.HoldStart, c.TimeLimit, c.MinPlayers, c.Mishaps = uint64(seed), 9, false, false, 8, 4, true
			c.Maps = sim.MapsOf(sim.CTF, sim.TeamDeathmatch, sim.Onslaught, sim.BombingRun, sim.Assault, sim.DoubleDomination)
			c.Chatter = []string{"gg", "!ranks", "!skills", "!teams", "mutate skills", "mutate balance", "mutate ranks 200"}
		}
		t.Run(fmt.Sprint(links), func(t *testing.T) {
			t.Parallel()
			play(t, setup{links: links, game: game, logPoll: 10 * time.Second, opts: fair(balancer.MidmatchAsk)}, func(e *env) {
				e.SetWilling(0.5)
				var humans []string
				quiet, checked, changes := 0, 0, 0
				for range 60 * minutes {
					e.wait(1)
					state := e.State()
					now := []string{string(state.Phase)}
					for _, seat := range state.Roster {
						if !seat.Bot {
							now = append(now, seat.Name+seat.Team.String())
						}
					}
					if quiet++; !slices.Equal(now, humans) {
						humans, quiet, changes = now, 0, changes+1
					}
					if state.Phase != sim.Playing || quiet < 5 {
						continue
					}
					checked++
					redHumans, redBots := state.Count(sim.Red)
					blueHumans, blueBots := state.Count(sim.Blue)
					if redHumans+redBots != blueHumans+blueBots || min(redBots, blueBots) > 0 {
						e.Fatalf("%s, %d s after the last change: %s\n%s", state.Map.Name, quiet, e.teams(), e.log.String())
					}
				}
				if status := e.sidecar.Status(); checked < 25*minutes || changes < 50*minutes/120 ||
					status.Commands < 5*minutes/120 || status.BotOrders < 10*minutes/120 {
					e.Errorf("too little happened: %d s checked, %d changes, %+v", checked, changes, status)
				}
			})
		})
	}
}

// Comings and goings use up all the time for which the mutator can hold the start. Whichever is the last, the teams are drawn for it.
func TestStartIsDrawnForWhoeverIsThereInTheLastSecond(t *testing.T) {
	game := func(c *sim.Config) { c.HoldStart, c.FreeSwitching = false, true }
	for quiet := range 6 {
		play(t, setup{links: byBridge, skills: skills, game: game}, func(e *env) {
			e.join("Ann", "Bob", "Cy", "Di")
			e.wait(quiet)
			for seconds := 0; e.State().Phase == sim.Pending; seconds++ {
				if seconds > 60 {
					e.Fatal("the match does not start")
				}
				if !e.Leave("Ed") {
					e.join("Ed")
				}
				e.wait(1)
			}
			e.wait(5)
			if _, there := e.State().Seat("Ed"); there {
				e.expectTeams("Ann Cy Di", "Bob Ed bot2")
			} else {
				e.expectTeams("Ann Di", "Bob Cy")
			}
		})
	}
}

func TestChangeMapRefusesAnOccupiedServer(t *testing.T) {
	overEachLink(t, setup{game: func(c *sim.Config) { c.Maps = sim.MapsOf(sim.CTF, sim.Onslaught) }}, func(e *env) {
		isAnn := func(h ut2k4.Human) bool { return h.Name == "Ann" }
		e.join("Ann")
		e.Watch(sim.Named("Bob"))
		e.wait(5)
		if err := e.sidecar.ChangeMap(e.Context(), "ONS", "ONS-Primeval", isAnn); !errors.Is(err, ut2k4.ErrOccupied) {
			e.Errorf("with a spectator: %v", err)
		}
		e.Leave("Bob")
		e.wait(5)
		if err := e.sidecar.ChangeMap(e.Context(), "ons", "ONS-Primeval", isAnn); err != nil {
			e.Fatal(err)
		}
		e.wait(30)
		e.expect(e.State().Map.Name+" "+e.sidecar.View().GameType, "ONS-Primeval ONS")
	})
}

// slowLinks is a ranking whose writes wait, as they do during an import.
type slowLinks struct {
	ut2k4.Ranking
	done <-chan struct{}
}

func (s slowLinks) Link(string, string) error { <-s.done; return nil }

func TestTeamsDoNotWaitForAnImport(t *testing.T) {
	play(t, setup{links: byBridge, skills: skills}, func(e *env) {
		done := make(chan struct{})
		defer close(done)
		e.stop()
		e.opts.Ranking = slowLinks{e.store, done}
		e.start()
		e.join("Ann", "Cy", "Bob", "Di")
		e.wait(15)
		e.expectTeams("Ann Di", "Bob Cy")
	})
}
