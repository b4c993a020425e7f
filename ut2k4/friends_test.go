package ut2k4_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

func (e *env) together(a, b string) bool {
	first, _ := e.State().Seat(a)
	second, _ := e.State().Seat(b)
	return first.Team == second.Team
}

func TestFriendsWhoBothAskPlayTogether(t *testing.T) {
	similar := map[string]float64{"[X]Ann": 21, "Bob": 20.5, "Cy": 20, "Di": 19.5}
	play(t, setup{links: byBridge, skills: similar, opts: fair(balancer.MidmatchAsk)}, func(e *env) {
		e.join("[X]Ann", "Bob", "Cy", "Di")
		e.wait(10)
		e.expect(e.ask("[X]Ann", "friend bob"), "To be kept together, Bob must type !friend [X]Ann")
		e.expect(fmt.Sprint(e.together("[X]Ann", "Bob")), "false")
		e.ask("Bob", "friend ann")
		e.expect(fmt.Sprint(e.together("[X]Ann", "Bob")), "true")
		e.ChangeMap()
		e.wait(40)
		e.expect(fmt.Sprint(e.together("[X]Ann", "Bob")), "true")
		e.expect(e.ask("Bob", "friend Zed"), "Bob, nobody else here has that name.")
	})
}

func TestBalanceOffLastsUntilTheServerHasEmptied(t *testing.T) {
	play(t, setup{links: byBridge, skills: skills, game: freeSwitching}, func(e *env) {
		e.Join(sim.Person{Name: "Boss", Admin: true}, sim.Red)
		e.join("Ann")
		e.wait(1)
		e.expect(e.ask("Ann", "balance off"), "Only an admin who is logged in may switch balancing off.")
		e.ask("Boss", "balance OFF")
		e.ChangeMap()
		e.wait(40)
		for _, name := range []string{"Boss", "Ann"} {
			e.SwitchTeam(name, sim.Red)
		}
		e.wait(10)
		e.StartMatch()
		e.expect(e.ask("Ann", "teams")+e.teams(), "Balancing is switched off.Ann Boss | ")
		e.ask("Boss", "balance on")
		e.expect(fmt.Sprint(strings.Count(e.teams(), "bot")), "2")

		e.ask("Boss", "balance off")
		e.Leave("Boss")
		e.Leave("Ann")
		e.wait(90)
		e.join("Bob")
		e.wait(5)
		e.expectTeams("Bob", "bot4")
	})
}

func TestWebAdminsConsoleSwitchesBalancingOff(t *testing.T) {
	play(t, setup{links: byWebAdmin}, func(e *env) {
		e.join("Ann")
		e.wait(5)
		e.expect(e.ask("Ann", "balance off"), "Only an admin may switch balancing off, in WebAdmin's console: say !balance off")
		if err := e.opts.WebAdmin.Say(e.Context(), "!balance off"); err != nil {
			e.Fatal(err)
		}
		e.wait(5)
		e.StartMatch()
		e.wait(10)
		e.expect(e.teams(), "Ann | ")
	})
}

func TestSettingsSwitchThingsOffWhileItRuns(t *testing.T) {
	game := func(c *sim.Config) { c.FreeSwitching, c.MinPlayers = true, 6 }
	noBots := func(o *ut2k4.Options) { o.Settings.Bots, o.Settings.Strategy = false, balancer.Off }
	play(t, setup{links: byBridge, skills: skills, game: game, opts: noBots}, func(e *env) {
		e.join("Ann", "Cy", "Bob", "Di")
		e.wait(10)
		e.expect(e.teams(), "Ann Bob | Cy Di")
		settings := e.opts.Settings
		settings.Strategy = balancer.Snake
		e.sidecar.Reconfigure(settings, false, "https://example.org")
		e.wait(5)
		e.StartMatch()
		e.wait(5)
		e.expectTeams("Ann Di bot0", "Bob Cy bot0") // the game's own
		if got := e.ask("Ann", "help"); !strings.HasSuffix(got, "https://example.org") {
			e.Errorf("help: %q", got)
		}
	})
}
