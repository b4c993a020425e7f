package bridge_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

// linkedServer is the simulator's mutator with this package at the other end, inside a synctest bubble.
type linkedServer struct {
	*sim.Server
	mu    sync.Mutex
	conn  *bridge.Conn
	state bridge.State
	typed []bridge.Mutate
}

// play starts a match of Ann and Cy, on red, against Bo and Di. Their ids are 1, 3, 2 and 4.
func play(cfg sim.Config) *linkedServer {
	l := &linkedServer{}
	cfg.HoldStart = true
	cfg.Bridge.Secret, cfg.Bridge.Dial = "s3cret", func(context.Context) (net.Conn, error) {
		game, ours := net.Pipe()
		go l.serve(ours)
		return game, nil
	}
	l.Server = sim.New(cfg)
	for i, name := range []string{"Ann", "Bo", "Cy", "Di"} {
		l.Join(sim.Named(name), sim.Red+sim.Team(i%2))
	}
	synctest.Wait()
	l.StartMatch()
	synctest.Wait()
	return l
}

const ann, bo = 1, 2

func (l *linkedServer) serve(raw net.Conn) {
	conn, err := bridge.Greet(raw, "s3cret", []string{"ranks", "teams"})
	for err == nil {
		var m bridge.Message
		m, err = conn.Read()
		l.mu.Lock()
		l.conn = conn
		if m.State != nil {
			l.state = *m.State
		} else if m.Mutate != nil {
			l.typed = append(l.typed, *m.Mutate)
		}
		l.mu.Unlock()
	}
}

func (l *linkedServer) order(orders ...bridge.Order) {
	synctest.Wait()
	_ = l.conn.Change(orders...) // fails while the map changes, as the state then shows
	synctest.Wait()
}

func (l *linkedServer) pass(seconds int) {
	for range seconds {
		l.Advance(time.Second)
		synctest.Wait()
	}
}

func (l *linkedServer) player(id int) bridge.Player {
	l.order()
	return l.state.Players[slices.IndexFunc(l.state.Players, func(p bridge.Player) bool { return p.ID == id })]
}

func inMatch(t *testing.T, cfg sim.Config, test func(*testing.T, *linkedServer)) {
	synctest.Test(t, func(t *testing.T) {
		cfg.Peaceful = true
		l := play(cfg)
		defer l.Close()
		test(t, l)
	})
}

func TestSwitchWaitsForADeathAndCostsNothing(t *testing.T) {
	logs := t.TempDir()
	inMatch(t, sim.Config{Maps: sim.MapsOf(sim.TeamDeathmatch), Logs: sim.Logs{LogDir: logs}}, func(t *testing.T, l *linkedServer) {
		l.order(bridge.OwnBots, bridge.Ask(ann, 20*time.Second, "Play for blue?"))
		l.Say("Ann", "Yes!")
		l.order(bridge.Switch(ann, balancer.Blue))
		l.pass(10)
		if p := l.player(ann); p.Team != balancer.Red || !p.Switching || p.Answer != bridge.Yes {
			t.Fatalf("while alive: %+v", p)
		}
		l.Kill("Bo", "Ann")
		if p := l.player(ann); p.Team != balancer.Blue || !p.Switched || p.Score != 0 || l.state.TeamScores != [2]int{0, 1} {
			t.Fatalf("after a death: %+v, %v", p, l.state.TeamScores)
		}
		l.pass(22)
		if _, bots := l.State().Count(sim.Red); bots != 2 {
			t.Errorf("one against three for 20 s brought %d bots", bots)
		}
		l.order(bridge.Switch(ann, balancer.Red))
		l.Kill("Cy", "Ann")
		if l.player(ann).Team != balancer.Blue {
			t.Error("switched twice in one match")
		}
		l.Spectate("Bo")
		if _, bots := l.State().Count(sim.Blue); bots != 0 {
			t.Error("the game replaced a spectator with a bot")
		}
		l.EndMatch()
	})
	files, _ := filepath.Glob(filepath.Join(logs, "*"))
	log, _ := os.ReadFile(files[0])
	for _, line := range []string{"FF\thelped\t", "\t1\t1.00\tleft\n", "\t0\t0.00\tjoin\t0\t", "\t0\t1.00\tend\n", "FF\tteams\t1.00\t0.00\tend\n"} {
		if !strings.Contains(string(log), line) {
			t.Errorf("no %q in:\n%s", line, log)
		}
	}
}

func TestSwitchIsRefused(t *testing.T) {
	ask, toBlue := bridge.Ask(ann, 20*time.Second, "Play for blue?"), bridge.Switch(ann, balancer.Blue)
	for name, scenario := range map[string]func(*linkedServer){
		"without an answer": func(l *linkedServer) { l.order(ask, toBlue) },
		"after a no": func(l *linkedServer) {
			l.order(ask)
			l.Say("Ann", "no")
			l.order(ask)
			l.Say("Ann", "yes")
			l.order(toBlue)
		},
		"after a late yes":      func(l *linkedServer) { l.order(ask); l.pass(21); l.Say("Ann", "yes"); l.order(toBlue) },
		"on another's yes":      func(l *linkedServer) { l.order(ask); l.Say("Cy", "yes"); l.order(toBlue) },
		"on a yes in passing":   func(l *linkedServer) { l.order(ask); l.Say("Ann", "yes that was close"); l.order(toBlue) },
		"on a yes taken back":   func(l *linkedServer) { l.order(ask); l.Say("Ann", "yes"); l.Mutate("Ann", "no"); l.order(toBlue) },
		"once cancelled":        func(l *linkedServer) { l.order(toBlue, bridge.Cancel(ann)) },
		"once the link is down": func(l *linkedServer) { l.order(toBlue); l.DropBridge(); l.pass(5); l.order(bridge.OwnBots) },
		"in the last minutes":   func(l *linkedServer) { l.order(toBlue); l.pass(61) },
		"alone, without bots":   func(l *linkedServer) { l.order(bridge.FreeBots, toBlue) },
	} {
		t.Run(name, func(t *testing.T) {
			inMatch(t, sim.Config{Rules: sim.Rules{TimeLimit: 3}}, func(t *testing.T, l *linkedServer) {
				l.order(bridge.OwnBots)
				scenario(l)
				l.Kill("Bo", "Ann")
				if l.player(ann).Team != balancer.Red {
					t.Error("Ann was switched")
				}
			})
		})
	}
}

func TestWithoutBotsASwapIsMadeAtOnce(t *testing.T) {
	inMatch(t, sim.Config{}, func(t *testing.T, l *linkedServer) {
		l.order(bridge.Switch(ann, balancer.Blue), bridge.Switch(bo, balancer.Red))
		l.Kill("Di", "Ann")
		l.Kill("Cy", "Bo")
		if l.player(ann).Team != balancer.Blue || l.player(bo).Team != balancer.Red {
			t.Errorf("%+v", l.state.Players)
		}
	})
}

func TestBetweenRoundsOnlyThoseOnFootAreSwitched(t *testing.T) {
	inMatch(t, sim.Config{Maps: sim.MapsOf(sim.Assault), Rules: sim.Rules{TimeLimit: 3}}, func(t *testing.T, l *linkedServer) {
		l.pass(75) // the practice round, and the pause after it
		for seconds := 0; !l.state.BetweenRounds; seconds++ {
			if seconds > 600 {
				t.Fatal("the round does not end")
			}
			l.pass(1)
		}
		l.Drive("Bo", true)
		l.order(bridge.OwnBots, bridge.Switch(ann, balancer.Blue), bridge.Switch(bo, balancer.Red))
		if a, b := l.player(ann), l.player(bo); !a.Switched || b.Switched || !b.InVehicle {
			t.Errorf("%+v", l.state.Players)
		}
	})
}

func TestInTAMAndFreonTheDeadWaitForTheRoundsEnd(t *testing.T) {
	for _, gameType := range []sim.GameType{sim.TAM, sim.Freon} {
		synctest.Test(t, func(t *testing.T) {
			l := play(sim.Config{Maps: sim.MapsOf(gameType)})
			defer l.Close()
			l.order(bridge.OwnBots, bridge.Switch(ann, balancer.Blue))
			l.Kill("Bo", "Ann")
			for seconds := 0; !l.player(ann).Switched && seconds < 300; seconds++ {
				l.pass(1)
			}
			if !l.player(ann).Switched || !l.state.BetweenRounds {
				t.Errorf("%v: %+v", gameType, l.state)
			}
		})
	}
}

func TestOnlyCommandsLeaveTheChat(t *testing.T) {
	inMatch(t, sim.Config{}, func(t *testing.T, l *linkedServer) {
		l.Say("Ann", "!ranks")
		l.order(bridge.HearChat("teams"))
		for _, line := range []string{"!RANKS 5", "ranks are silly", "teams!!", "!other", "gg"} {
			l.Say("Ann", line)
		}
		l.order(bridge.Tell(ann, strings.Repeat("x", 300)))
		want := []bridge.Mutate{{Player: ann, Text: "!RANKS 5", Chat: true}, {Player: ann, Text: "teams!!", Chat: true}}
		if !slices.Equal(l.typed, want) || !l.Say("Bo", "hi") {
			t.Errorf("got %+v, with %d lines lost", l.typed, l.Stats().ChatLost)
		}
	})
}

func TestClockAndTravel(t *testing.T) {
	inMatch(t, sim.Config{Bridge: sim.Bridge{NoLinkEvents: true}}, func(t *testing.T, l *linkedServer) {
		l.pass(30)
		l.order(bridge.Travel("XGame.xTeamGame", "DM-Nowhere"))
		if s := l.state; s.Played != 30*time.Second || s.TimeLeft != s.TimeLimit-s.Played || s.GoalScore != 3 || !s.CanSwitch {
			t.Errorf("%+v", s)
		}
		l.order(bridge.Travel("XGame.xTeamGame", "DM-Deck17"))
		l.pass(15)
		if l.state.Map != "DM-Deck17" || l.state.GameClass != "XGame.xTeamGame" {
			t.Errorf("%+v", l.state)
		}
	})
}

func TestFirstReleaseWorksWithoutTheNewOrders(t *testing.T) {
	inMatch(t, sim.Config{Bridge: sim.Bridge{FirstRelease: true}}, func(t *testing.T, l *linkedServer) {
		l.order(bridge.HearChat("teams"), bridge.OwnBots, bridge.Switch(ann, balancer.Blue), bridge.AddBot(balancer.Blue, 5))
		l.Kill("Bo", "Ann")
		l.Say("Ann", "teams")
		l.Mutate("Ann", "ranks")
		synctest.Wait()
		if !l.conn.Outdated() || l.player(ann).Team != balancer.Red || l.state.CanSwitch || l.player(5).Difficulty != 5 ||
			!slices.Equal(l.typed, []bridge.Mutate{{Player: ann, Text: "ranks"}}) {
			t.Errorf("%+v, %+v", l.state, l.typed)
		}
	})
}

func TestNoOrdersHarmAPlayer(t *testing.T) {
	teamGames := sim.MapsOf(sim.CTF, sim.BombingRun, sim.Onslaught, sim.TeamDeathmatch, sim.TAM, sim.Freon)
	rapid.Check(t, func(rt *rapid.T) {
		cfg := sim.Config{Seed: rapid.Uint64().Draw(rt, "seed"), Maps: []sim.Map{rapid.SampledFrom(teamGames).Draw(rt, "map")}}
		steps := rapid.SliceOfN(rapid.IntRange(0, 4*7-1), 30, 30).Draw(rt, "steps")
		var harm error
		synctest.Test(t, func(*testing.T) {
			l := play(cfg)
			defer l.Close()
			for _, step := range steps {
				id, name := 1+step%4, []string{"Ann", "Bo", "Cy", "Di"}[step%4]
				switch step / 4 {
				case 0:
					l.order(bridge.OwnBots)
				case 1:
					l.Drive(name, true)
				case 2:
					l.order(bridge.Move(id, balancer.Red), bridge.Move(id, balancer.Blue))
				default:
					l.order(bridge.Switch(id, balancer.Red), bridge.Switch(id, balancer.Blue))
				}
				if l.pass(6); l.State().Phase != sim.Playing {
					break
				}
			}
			moved := map[string]int{}
			for _, e := range l.TakeEvents() {
				if e.Kind == sim.Moved {
					moved[e.Name]++
				}
			}
			if stats := l.Stats(); stats.MovedInPlay > 0 || len(moved) != stats.MovedMidMatch {
				harm = fmt.Errorf("moves %v, %+v", moved, stats)
			}
		})
		if harm != nil {
			rt.Fatal(harm)
		}
	})
}
