package ut2k4_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

func fair(midmatch balancer.Midmatch) func(*ut2k4.Options) {
	return func(o *ut2k4.Options) { o.Settings.Strategy, o.Settings.Midmatch = balancer.Fair, midmatch }
}

// startAs begins a match with these teams, and the sidecar only then.
func (e *env) startAs(red, blue string) {
	e.stop()
	for team, names := range []string{sim.Red: red, sim.Blue: blue} {
		for name := range strings.FieldsSeq(names) {
			e.Join(sim.Named(name), sim.Team(team))
		}
	}
	e.StartMatch()
	e.start()
	e.wait(5)
}

// asked returns who has been asked to switch since the events were last taken.
func (e *env) asked() (names []string) {
	for _, event := range e.TakeEvents() {
		if event.Kind == sim.Asked {
			names = append(names, event.Name)
		}
	}
	return names
}

// killAll has every human die by an opponent's hand, one after the other.
func (e *env) killAll() {
	for _, victim := range e.State().Roster {
		roster := e.State().Roster
		if i := slices.IndexFunc(roster, func(seat sim.Seat) bool { return seat.Team != victim.Team }); i >= 0 && !victim.Bot {
			e.Kill(roster[i].Name, victim.Name)
			e.wait(4)
		}
	}
}

func unevenMatch(midmatch balancer.Midmatch) setup {
	return setup{links: byBridge, skills: skills, game: freeSwitching, opts: fair(midmatch)}
}

func TestASwapNeedsBothAndWaitsForTheirDeaths(t *testing.T) {
	play(t, unevenMatch(balancer.MidmatchAsk), func(e *env) {
		e.startAs("Ann Bob", "Cy Di")
		e.expect(fmt.Sprint(e.asked()), "[]") // the teams have not been uneven for long
		e.wait(15)
		asked := e.asked()
		if len(asked) != 2 {
			e.Fatalf("asked %v", asked)
		}
		e.Say(asked[0], "Yes!")
		e.killAll()
		e.expect(e.teams(), "Ann Bob | Cy Di")
		e.Mutate(asked[1], "yes")
		e.wait(6)
		e.expect(e.teams(), "Ann Bob | Cy Di")
		e.killAll()
		e.expectTeams("Ann Di", "Bob Cy")
	})
}

func TestNobodyIsAskedTwice(t *testing.T) {
	play(t, unevenMatch(balancer.MidmatchAsk), func(e *env) {
		e.startAs("Ann Bob", "Cy Di")
		e.wait(15)
		asked := e.asked()
		e.Say(asked[0], "no")
		seat, _ := e.State().Seat(asked[0])
		e.Leave(seat.Name)
		e.wait(2)
		e.Join(sim.Named(seat.Name), seat.Team)
		for range 10 {
			e.Mutate("Ann", "teams")
			e.killAll()
		}
		asked = append(asked, e.asked()...)
		slices.Sort(asked)
		e.expect(fmt.Sprint(asked, e.teams()), "[Ann Bob Cy Di]Ann Bob | Cy Di")
	})
}

func TestVolunteersAreNotAskedAndCanWithdraw(t *testing.T) {
	for second, want := range map[string]string{"volunteer": "Ann Di | Bob Cy", "!no": "Ann Bob | Cy Di"} {
		play(t, unevenMatch(balancer.MidmatchAsk), func(e *env) {
			e.startAs("Ann Bob", "Cy Di")
			e.Say("Bob", "volunteer")
			e.Mutate("Di", "volunteer")
			e.wait(15)
			e.Say("Bob", second)
			e.wait(1)
			e.expect(fmt.Sprint(slices.Contains(e.asked(), "Di")), "false")
			e.killAll()
			e.expect(e.teams(), want)
		})
	}
}

func TestNobodyVolunteersForThoseWhoShareTheirKey(t *testing.T) {
	play(t, setup{links: byBridge, opts: fair(balancer.MidmatchAsk)}, func(e *env) {
		for _, name := range []string{"A", "B", "C", "D", "E", "F"} {
			e.Join(sim.Person{Name: name, Key: sim.Named("A").Key, GlobalID: sim.Named("A").GlobalID}, sim.NoTeam)
		}
		e.wait(10)
		e.StartMatch()
		e.wait(5)
		blue := strings.Fields(e.team(sim.Blue))
		e.Mutate(blue[0], "volunteer")
		e.Leave(blue[1])
		e.Leave(blue[2])
		e.wait(20)
		if asked := e.asked(); len(asked) != 1 {
			e.Errorf("asked %v", asked)
		}
	})
}

func TestAutoTakesVolunteersFirstAndWaitsForADriver(t *testing.T) {
	play(t, unevenMatch(balancer.MidmatchAuto), func(e *env) {
		e.startAs("Ann Bob", "Cy Di")
		e.Mutate("Ann", "volunteer")
		e.Drive("Ann", true)
		e.wait(60)
		e.expect(fmt.Sprint(e.asked(), e.teams()), "[]Ann Bob | Cy Di")
		e.killAll()
		e.expect(e.teams(), "Bob Cy | Ann Di")
	})
}

func TestALateYesMovesNobodyAndIsExplained(t *testing.T) {
	play(t, unevenMatch(balancer.MidmatchAsk), func(e *env) {
		e.startAs("Ann Bob", "Cy Di")
		e.wait(15)
		asked := e.asked()
		e.wait(30)
		for _, name := range asked {
			e.expect(e.ask(name, "yes"), name+", no question is open. To offer a switch, say !volunteer.")
		}
		e.killAll()
		e.expect(fmt.Sprint(len(asked), e.teams()), "2Ann Bob | Cy Di")
	})
}

// setMidmatch is a reload of the configuration.
func (e *env) setMidmatch(midmatch balancer.Midmatch) {
	settings := e.opts.Settings
	settings.Midmatch = midmatch
	e.sidecar.Reconfigure(settings, false, "")
	e.wait(2)
}

func TestSwitchesThatNobodyAgreedToAreCalledOff(t *testing.T) {
	for name, change := range map[string]func(*env){
		"ask":         func(e *env) { e.setMidmatch(balancer.MidmatchAsk) },
		"off":         func(e *env) { e.setMidmatch(balancer.MidmatchOff) },
		"balance off": func(e *env) { e.Mutate("Boss", "balance off"); e.wait(2) },
	} {
		t.Run(name, func(t *testing.T) {
			play(t, unevenMatch(balancer.MidmatchAuto), func(e *env) {
				e.Watch(sim.Person{Name: "Boss", Admin: true})
				e.startAs("Ann Bob", "Cy Di")
				e.wait(15)
				change(e)
				told := slices.DeleteFunc(e.TakeEvents(), func(event sim.Event) bool { return !strings.HasSuffix(event.Text, "after all.") })
				e.killAll()
				e.expect(fmt.Sprint(len(told), e.teams()), "2Ann Bob | Cy Di")
			})
		})
	}
}

func TestQuestionsEndWithMidmatchOff(t *testing.T) {
	play(t, unevenMatch(balancer.MidmatchAsk), func(e *env) {
		e.startAs("Ann Bob", "Cy Di")
		e.wait(15)
		name := e.asked()[0]
		e.setMidmatch(balancer.MidmatchOff)
		e.Say(name, "yes")
		e.wait(2)
		e.expect(e.heard(name), "")
	})
}

// The mutator would refuse the half of a swap that concerns someone who has not answered, and carry out the other.
func TestAutoSkipsThoseWhoWereAskedBeforeAReload(t *testing.T) {
	play(t, unevenMatch(balancer.MidmatchAsk), func(e *env) {
		e.startAs("Ann Bob", "Cy Di")
		e.wait(15)
		e.Say(e.asked()[0], "yes")
		e.setMidmatch(balancer.MidmatchAuto)
		e.wait(40)
		e.killAll()
		e.wait(5)
		e.expectTeams("Ann Di", "Bob Cy")
	})
}

func TestTAMIsEvenedBetweenRounds(t *testing.T) {
	s := unevenMatch(balancer.MidmatchAuto)
	s.game = func(c *sim.Config) { c.FreeSwitching, c.Peaceful, c.Maps = true, false, sim.MapsOf(sim.TAM) }
	play(t, s, func(e *env) {
		e.startAs("Ann Bob", "Cy Di")
		e.wait(300)
		e.expect(fmt.Sprint(e.Stats().MovedMidMatch, e.together("Ann", "Di")), "2 true")
		e.expect(fmt.Sprint(slices.ContainsFunc(e.TakeEvents(), func(event sim.Event) bool {
			return strings.HasSuffix(event.Text, "when this round ends, at no cost.")
		})), "true")
	})
}

func TestNobodyIsAskedNearTheEnd(t *testing.T) {
	s := unevenMatch(balancer.MidmatchAsk)
	s.game = func(c *sim.Config) { c.FreeSwitching, c.TimeLimit = true, 3 }
	play(t, s, func(e *env) {
		e.startAs("Ann Bob", "Cy Di")
		e.expect(e.ask("Cy", "teams"), "It is too late in the match to change the teams.")
		e.wait(60)
		e.expect(fmt.Sprint(e.asked()), "[]")
	})
}

func TestTeamsAtFourAgainstOne(t *testing.T) {
	oldMutator := func(c *sim.Config) { c.Bridge.FirstRelease = true }
	for name, c := range map[string]struct {
		setup
		want string
	}{
		"bridge":       {setup{links: byBridge, opts: fair(balancer.MidmatchAsk)}, "Asking those"},
		"midmatch off": {setup{links: byBridge, opts: fair(balancer.MidmatchOff)}, "Fairest move: "},
		"old mutator":  {setup{links: byBridge, opts: fair(balancer.MidmatchAsk), game: oldMutator}, "For fair teams, please switch to blue"},
		"WebAdmin":     {setup{links: byWebAdmin, opts: fair(balancer.MidmatchAsk)}, "For fair teams, please switch to blue"},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, c.setup, func(e *env) {
				e.startAs("A B C D", "W X Y Z")
				for _, seat := range e.State().Roster {
					if humans, _ := e.State().Count(sim.Blue); seat.Team == sim.Blue && humans > 1 {
						e.Leave(seat.Name)
					}
				}
				e.wait(2)
				if got := e.ask(e.State().Roster[0].Name, "teams"); !strings.HasPrefix(got, c.want) {
					e.Errorf("got %q", got)
				}
				e.expect(fmt.Sprint(e.sidecar.Status().BridgeOutdated), fmt.Sprint(name == "old mutator"))
			})
		})
	}
}

func TestTeamsNamesNobodyElseWhileARequestIsOpen(t *testing.T) {
	play(t, setup{links: byWebAdmin, skills: skills, game: freeSwitching, opts: fair(balancer.MidmatchAsk)}, func(e *env) {
		e.startAs("Ann Bob Cy Ed", "Di")
		_, asked, _ := strings.Cut(e.ask("Di", "teams"), "while you are dead: ")
		e.expect(e.ask("Di", "teams"), "Already asked to switch: "+asked)
	})
}

// Each is typed by a player who has been asked, and whose partner in the swap has agreed.
// A line that could as well be meant for a team mate must move nobody.
func TestAnswersAsPlayersTypeThem(t *testing.T) {
	for answer, agrees := range map[string]bool{
		"y": true, " YES!": true, "nope": false, "yes but later": false,
		"ok": false, "sure": false, "yeah": false, "y?": false, "yes?": false, "volunteer?": false,
	} {
		play(t, unevenMatch(balancer.MidmatchAsk), func(e *env) {
			e.startAs("Ann Bob", "Cy Di")
			e.wait(15)
			asked := e.asked()
			e.Say(asked[0], "yes")
			e.Say(asked[1], answer)
			e.wait(1)
			e.killAll()
			if e.together("Ann", "Bob") == agrees {
				e.Errorf("after %q: %s", answer, e.teams())
			}
		})
	}
}

func TestAYesThatCompletesASwapSaysHowToTakeItBack(t *testing.T) {
	play(t, unevenMatch(balancer.MidmatchAsk), func(e *env) {
		e.startAs("Ann Bob", "Cy Di")
		e.wait(15)
		asked := e.asked()
		e.Say(asked[0], "yes")
		e.wait(1)
		e.expect(e.ask(asked[1], "yes"), "Say !no before then to stay on your team.")
		e.Say(asked[1], "!no")
		e.wait(1)
		e.killAll()
		e.expect(e.teams(), "Ann Bob | Cy Di")
	})
}

func TestCallingForVolunteersIsNotVolunteering(t *testing.T) {
	for _, line := range []string{"volunteer pls", "volunteer?", "!volunteer?", "!volunteer anyone?", "!volunteer off."} {
		play(t, unevenMatch(balancer.MidmatchAsk), func(e *env) {
			e.startAs("Ann Bob", "Cy Di")
			e.Say("Bob", line)
			e.Say("Di", line)
			e.wait(15)
			e.killAll()
			e.expect(line+" "+e.teams(), line+" Ann Bob | Cy Di")
		})
	}
}

func TestWebAdminSendsNobodyToBothTeams(t *testing.T) {
	play(t, setup{links: byWebAdmin, skills: manySkills(12), game: freeSwitching}, func(e *env) {
		for i := range 12 {
			e.Join(sim.Named(fmt.Sprintf("Player_number_%03d", 1+5*i%12)), sim.NoTeam)
			e.wait(40)
		}
		said := e.heard("")
		for name := range manySkills(12) {
			if strings.Count(said, name) > 1 || !strings.Contains(said, "please switch") {
				e.Fatalf("said %s", said)
			}
		}
	})
}

func TestLivingBotsAreRetuned(t *testing.T) {
	play(t, unevenMatch(balancer.MidmatchOff), func(e *env) {
		e.startAs("Ann Ed", "Bob")
		before := e.team(sim.Blue)
		bot := e.State().Roster[3].Name
		e.Leave("Ed")
		e.Join(sim.Named("Di"), sim.Red)
		e.wait(5)
		if seat, _ := e.State().Seat(bot); !seat.Bot || e.team(sim.Blue) == before {
			e.Errorf("%s became %s: %+v", before, e.teams(), seat)
		}
	})
}
