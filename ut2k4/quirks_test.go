package ut2k4_test

import (
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
	"github.com/fairfrag/fairfrag/webadmin"
)

const deniedPage = `<html><link rel="stylesheet" href="/images/ServerAdmin.css">Access Denied</html>`

// quirks is a RoundTripper in front of WebAdmin, for set-ups that the simulator does not have.
type quirks struct {
	*sim.Server
	deny    []string // the console commands that the account may not give
	rewrite func(page string) string
}

func (q quirks) RoundTrip(r *http.Request) (*http.Response, error) {
	for _, word := range q.deny {
		if strings.HasPrefix(r.URL.RawQuery, "SendText="+word+"+") {
			return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(deniedPage))}, nil
		}
	}
	response, err := q.Server.RoundTrip(r)
	if err == nil && q.rewrite != nil {
		page, _ := io.ReadAll(response.Body)
		response.Body = io.NopCloser(strings.NewReader(q.rewrite(string(page))))
	}
	return response, err
}

func (e *env) restartWith(q quirks) {
	e.stop()
	q.Server = e.Server
	e.opts.WebAdmin, _ = webadmin.New(webadmin.Options{URL: "http://127.0.0.1/ServerAdmin", Password: "pw", Transport: q})
	e.start()
}

func (e *env) botsThatLeft() int {
	n := 0
	for _, event := range e.TakeEvents() {
		if _, human := skills[event.Name]; event.Kind == sim.Left && !human {
			n++
		}
	}
	return n
}

func TestTeamDeathmatchStartsLevel(t *testing.T) {
	game := func(c *sim.Config) { c.Maps, c.MinPlayers = sim.MapsOf(sim.TeamDeathmatch), 8 }
	for _, team := range []sim.Team{sim.Red, sim.Blue} {
		overEachLink(t, setup{skills: skills, game: game}, func(e *env) {
			e.Join(sim.Named("Ann"), team)
			e.wait(6)
			e.StartMatch()
			e.wait(10)
			e.expectTeams("Ann", "bot4")
			e.expect(fmt.Sprint(e.State().TeamScores, e.botsThatLeft()), "[0 0] 0")
		})
	}
}

func TestHumansAgainstBotsOutlastsItsHumans(t *testing.T) {
	for _, deny := range [][]string{nil, {"getall"}} {
		play(t, setup{links: byWebAdmin, skills: skills, game: func(c *sim.Config) { c.VsBots = true }}, func(e *env) {
			e.restartWith(quirks{deny: deny})
			e.Watch(sim.Named("Ed"))
			e.join("Ann")
			e.wait(6)
			e.StartMatch()
			for range 10 {
				e.wait(5)
				e.Leave("Ann")
				e.wait(9)
				e.join("Ann")
			}
			if mode := e.Console("getall DeathMatch bPlayersVsBots"); !strings.HasSuffix(mode, "True") {
				e.Error(mode)
			}
		})
	}
}

func TestWebAdminWaitsForTheMutatorToReconnect(t *testing.T) {
	for name, gap := range map[string]func(*env){
		"dropped": func(e *env) { e.DropBridge() },
		"restart": func(e *env) { e.stop(); e.wait(4); e.start() },
	} {
		t.Run(name, func(t *testing.T) {
			play(t, setup{links: bothLinks, skills: skills, game: func(c *sim.Config) { c.MinPlayers = 2 }}, func(e *env) {
				e.join("Ann")
				e.wait(5)
				e.StartMatch()
				e.wait(5)
				e.TakeEvents()
				gap(e)
				e.wait(20)
				e.expectTeams("Ann", "bot4")
				e.expect(fmt.Sprint(e.botsThatLeft(), e.log.String()), "0")
			})
		})
	}
}

func TestAccountThatMayNotSetKeepsItsBots(t *testing.T) {
	play(t, setup{links: byWebAdmin, skills: skills, game: func(c *sim.Config) { c.GameDifficulty, c.FreeSwitching = 2, true }}, func(e *env) {
		e.restartWith(quirks{deny: []string{"set", "get"}})
		e.join("Ann", "Bob", "Cy")
		e.wait(5)
		e.StartMatch()
		e.wait(10)
		if skills := e.ask("Ann", "skills"); !strings.Contains(skills, " (bot)") {
			e.Errorf("a difficulty was made up: %s", skills)
		}
		e.expect(fmt.Sprint(e.teams(), e.botsThatLeft(), strings.Count(e.log.String(), "Ms right")), "Ann Cy | Bob bot20 1")
	})
}

func TestTournamentPlayersStayReady(t *testing.T) {
	name := regexp.MustCompile(`>(Ann|Bob|Cy)(&nbsp;\(Spectator\)&nbsp;)?<`)
	play(t, setup{links: byWebAdmin, skills: skills}, func(e *env) {
		e.restartWith(quirks{rewrite: func(page string) string { return name.ReplaceAllString(page, ">$1&nbsp;(Ready)&nbsp;<") }})
		e.join("Ann", "Bob", "Cy")
		e.wait(10)
		e.expect(fmt.Sprint(e.sidecar.View().Phase, e.State().MinPlayers), "waiting0")
		e.StartMatch()
		e.wait(10)
		e.expect(fmt.Sprint(e.sidecar.View().Phase, strings.Count(e.teams(), "bot")), "playing1")
	})
}

func TestMoreThanTwoTeamsAreLeftAlone(t *testing.T) {
	play(t, setup{links: byWebAdmin, skills: skills}, func(e *env) {
		e.restartWith(quirks{rewrite: func(page string) string { return strings.ReplaceAll(page, "color: Blue", "color: Gold") }})
		e.join("Ann", "Bob")
		e.StartMatch()
		e.wait(10)
		e.expect(e.teams(), "Ann | Bob")
	})
}

func TestWarmUpIsSeenWithoutALog(t *testing.T) {
	game := func(c *sim.Config) { c.Warmup, c.HoldStart = 120, false }
	play(t, setup{links: byWebAdmin, game: game, opts: func(o *ut2k4.Options) { o.Logs = nil }}, func(e *env) {
		e.join("Ann")
		e.wait(30)
		e.expect(fmt.Sprint(e.State().Phase, " ", e.sidecar.View().Phase, " ", e.teams()), "warmup waiting Ann | ")
	})
}

func TestOneWaySwitchToTheSmallerTeamIsAsked(t *testing.T) {
	play(t, setup{links: byWebAdmin, skills: skills}, func(e *env) {
		e.join("Ann", "Bob", "Cy") // Ann and Cy against Bob, where the snake wants Ann alone
		e.wait(10)
		e.expect(e.heard("Ann")+e.log.String(), "For fair teams, please switch to blue: Cy")
		if !e.SwitchTeam("Cy", sim.Blue) {
			e.Error("the game refused the switch")
		}
	})
}

func TestLookalikeNameClaimsNobody(t *testing.T) {
	claims := 0
	opts := func(o *ut2k4.Options) { o.Claim = func(string, ranks.PlayerID) error { claims++; return nil } }
	play(t, setup{links: byWebAdmin, skills: skills, opts: opts}, func(e *env) {
		e.join("Ann", "Ann\x01")
		e.wait(10)
		e.expect(fmt.Sprint(e.ask("Ann\x01", "claim ABC"), claims), "Two players here have a name like yours. Change it, then try again.0")
	})
}

func TestFullServer(t *testing.T) {
	overEachLink(t, setup{opts: func(o *ut2k4.Options) { o.Settings.MinPlayersPerTeam = 16 }}, func(e *env) {
		e.join("Ann")
		e.wait(5)
		e.StartMatch()
		e.wait(20)
		for i := range 31 {
			e.Join(sim.Named(fmt.Sprintf("Twenty_letters_no_%02d", i)), sim.NoTeam)
			e.wait(5)
			state := e.State()
			redHumans, redBots := state.Count(sim.Red)
			blueHumans, blueBots := state.Count(sim.Blue)
			if redHumans+redBots != 16 || blueHumans+blueBots != 16 {
				e.Fatalf("with %d humans: %s\n%s", i+2, e.teams(), e.log.String())
			}
		}
	})
}
