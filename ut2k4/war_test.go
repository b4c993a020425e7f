package ut2k4_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

func TestClanWarIsLeftAlone(t *testing.T) {
	clans := map[string]float64{"[A]Ann": 40, "[A]Bob": 35, "[A]Cy": 30, "[A]Di": 30, "{B}Ed": 12, "{B}Flo": 10, "{B}Gus": 8}
	const war = "[A]Ann [A]Bob [A]Cy [A]Di | {B}Ed {B}Flo {B}Gus"
	game := func(c *sim.Config) { c.FreeSwitching, c.MinPlayers = true, 10 }
	overEachLink(t, setup{skills: clans, game: game, opts: fair(balancer.MidmatchAuto)}, func(e *env) {
		// They load one by one, so the first few are drawn like anyone else.
		for name := range strings.FieldsSeq(strings.Replace(war, "|", "", 1)) {
			e.Join(sim.Named(name), map[byte]sim.Team{'[': sim.Red, '{': sim.Blue}[name[0]])
			e.wait(4)
		}
		for range 2 {
			e.wait(10)
			e.StartMatch()
			e.wait(30)
			e.killAll()
			e.expect(e.teams(), war)
			e.expect(fmt.Sprint(strings.Count(e.heard("[A]Ann"), "Clan war, A against B")), "1")
			e.ChangeMap()
			e.wait(30)
		}
		e.wait(10)
		e.ask("[A]Ann", "teams")
		e.expect(e.teams(), war)
		if said := e.ask("{B}Ed", "teams"); e.bridged() == (e.teams() == war) || !e.bridged() && !strings.Contains(said, "please switch") {
			e.Errorf("after both clans called for it: %s, %q", e.teams(), said)
		}
	})
}

func TestAGuestEndsAClanWar(t *testing.T) {
	play(t, setup{links: byBridge, opts: fair(balancer.MidmatchAsk)}, func(e *env) {
		e.join("[A]Ann", "{B}Ed", "[A]Bob", "{B}Flo", "[A]Cy", "{B}Gus", "[A]Di")
		e.wait(10)
		e.StartMatch()
		e.wait(5)
		e.expect(fmt.Sprint(strings.Count(e.teams(), "bot")), "0")
		e.Leave("[A]Di")
		e.join("Guest")
		e.wait(5)
		e.expect(fmt.Sprint(strings.Count(e.teams(), "bot")), "1")
		if said := e.heard("[A]Ann"); !strings.HasSuffix(said, "Guest is in neither clan.\nTo play on as you are, have an admin type !balance off") {
			e.Errorf("said %q", said)
		}
	})
}

const clanA, clanB = "[A]Ann [A]Bob [A]Cy", "{B}Ed {B}Flo {B}Gus"

// unevenClans would be mixed at once if they were not at war.
var unevenClans = setup{
	links: byBridge, game: freeSwitching, opts: fair(balancer.MidmatchAuto),
	skills: map[string]float64{"[A]Ann": 40, "[A]Bob": 35, "[A]Cy": 30, "{B}Ed": 12, "{B}Flo": 10, "{B}Gus": 8},
}

// lineUp has the players of a clan go to a team, one after the other.
func (e *env) lineUp(clan string, team sim.Team) {
	for name := range strings.FieldsSeq(clan) {
		e.SwitchTeam(name, team)
		e.wait(8)
	}
}

func TestClansCanLineUpAndChangeColours(t *testing.T) {
	play(t, unevenClans, func(e *env) {
		e.join(strings.Fields(clanA + " " + clanB)...)
		e.wait(10)
		e.lineUp(clanA, sim.Red)
		e.lineUp(clanB, sim.Blue)
		e.StartMatch()
		e.wait(30)
		e.killAll()
		e.expect(e.teams(), clanA+" | "+clanB)

		e.ChangeMap()
		e.wait(40)
		e.lineUp(clanA, sim.Blue)
		e.lineUp(clanB, sim.Red)
		e.StartMatch()
		e.wait(30)
		e.killAll()
		e.expect(e.teams(), clanB+" | "+clanA)
	})
}

func TestClanWarOutlastsComingsAndGoings(t *testing.T) {
	play(t, unevenClans, func(e *env) {
		e.startAs(clanA, clanB)
		e.Watch(sim.Named("Fan"))
		e.Join(sim.Named("{B}Late"), sim.Red)
		e.wait(5)
		e.Reconnect("{B}Late") // who has no stored name to go by
		e.wait(20)
		e.Spectate("[A]Cy")
		e.wait(20)
		e.Join(sim.Named("[A]Sub"), sim.Blue)
		e.Say("Fan", "teams")
		e.wait(20)
		e.killAll()
		e.expect(e.teams(), "[A]Ann [A]Bob [A]Sub | Player "+clanB)
	})
}

func TestABriefGuestLeavesNoSwitchWaiting(t *testing.T) {
	play(t, unevenClans, func(e *env) {
		e.startAs(clanA, clanB)
		e.join("Guest")
		e.wait(20)
		e.Leave("Guest")
		e.wait(5)
		e.killAll()
		e.expect(e.teams(), clanA+" | "+clanB)
	})
}

func TestAnAdminEndsAClanWarAlone(t *testing.T) {
	play(t, unevenClans, func(e *env) {
		e.Watch(sim.Person{Name: "Boss", Admin: true})
		e.startAs(clanA, clanB)
		e.expect(e.ask("Boss", "teams"), "Evening the teams.")
	})
}
