package ut2k4_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
	"github.com/fairfrag/fairfrag/webadmin"
)

func TestWebAdminFaults(t *testing.T) {
	for name, fault := range map[string]sim.WebFault{"hang": sim.Hang, "refuse": sim.Refuse, "cut off": sim.CutOff, "denied": sim.Denied} {
		t.Run(name, func(t *testing.T) {
			play(t, setup{links: byWebAdmin, skills: skills}, func(e *env) {
				e.join("Ann", "Bob")
				e.StartMatch()
				e.wait(5)
				e.SetWebFault(fault)
				e.Leave("Bob")
				e.Say("Ann", "!ranks")
				before := e.Stats().Requests
				e.wait(600)
				if requests := e.Stats().Requests - before; requests > 50 || e.sidecar.Status().WebAdminErr == nil {
					e.Errorf("%d requests, %+v", requests, e.sidecar.Status())
				}
				e.expect(fmt.Sprint(e.teams(), e.sidecar.View().Phase, " ", strings.Count(e.log.String(), "\n")), "Ann | offline 1")

				e.SetWebFault(sim.Healthy)
				e.wait(35)
				e.expect(fmt.Sprint(e.teams(), e.heard("Ann"), e.sidecar.Status().WebAdminErr), "Ann | bot4<nil>")
			})
		})
	}
}

func TestWrongPasswordIsOneMessage(t *testing.T) {
	play(t, setup{links: byWebAdmin, game: func(c *sim.Config) { c.AdminPassword = "other" }}, func(e *env) {
		e.wait(600)
		if log := e.log.String(); strings.Count(log, "\n") != 1 || !strings.Contains(log, webadmin.ErrPassword.Error()) || e.Stats().Requests > 30 {
			e.Errorf("%d requests; logged %s", e.Stats().Requests, log)
		}
	})
}

func TestMapChangesAreQuiet(t *testing.T) {
	play(t, setup{links: bothLinks}, func(e *env) {
		e.join("Ann", "Bob")
		for range 3 {
			e.ChangeMap()
			e.wait(60)
		}
		e.expect(e.log.String(), "")
	})
}

func TestEmptyServerIsHardlyPolled(t *testing.T) {
	play(t, setup{links: byWebAdmin}, func(e *env) {
		e.wait(260)
		before := e.Stats().Requests
		e.wait(3600)
		if requests := e.Stats().Requests - before; requests > 125 {
			e.Errorf("%d requests in an hour", requests)
		}
		e.join("Ann")
		e.wait(5)
		e.expect(fmt.Sprint(len(e.sidecar.View().Players)), "2") // with the bot to come
	})
}

func TestBridgeComesBack(t *testing.T) {
	for name, fault := range map[string]func(*env){
		"dropped":       func(e *env) { e.DropBridge() },
		"rubbish":       func(e *env) { e.SendOnBridge("\x00\xff rubbish\n") },
		"half a roster": func(e *env) { e.SendOnBridge("STATE\t0\tplaying\tCTF-X\tXGame.xCTFGame\tT\t0\t0\n") },
		"endless line":  func(e *env) { e.SendOnBridge(strings.Repeat("x", 1<<16)) },
		"restart":       func(e *env) { e.stop(); e.wait(30); e.start() },
	} {
		t.Run(name, func(t *testing.T) {
			play(t, setup{links: byBridge, skills: skills}, func(e *env) {
				e.join("Ann", "Bob", "Cy")
				e.wait(5)
				e.StartMatch()
				e.wait(5)
				fault(e)
				e.wait(15)
				e.expectTeams("Ann bot1", "Bob Cy")
				e.Leave("Cy")
				e.wait(1)
				e.expectTeams("Ann", "Bob")
			})
		})
	}
}

func TestWebAdminStandsInForARefusedBridge(t *testing.T) {
	play(t, setup{links: bothLinks, skills: skills, opts: func(o *ut2k4.Options) { o.BridgeSecret = "other" }}, func(e *env) {
		e.join("Ann")
		e.StartMatch()
		e.wait(300)
		e.expectTeams("Ann", "bot4")
		if log := e.log.String(); strings.Count(log, "\n") != 1 || !strings.Contains(log, "bridge_secret") {
			e.Errorf("logged %s", log)
		}
	})
}

func TestAFightOverBotsDoesNotStopSwitches(t *testing.T) {
	play(t, unevenMatch(balancer.MidmatchAuto), func(e *env) {
		e.startAs("Ann Bob Cy Ed", "Di")
		for range 15 {
			e.Console("killbots 0")
			e.wait(1)
		}
		e.killAll()
		if humans, _ := e.State().Count(sim.Blue); humans < 2 || !strings.Contains(e.log.String(), "no lasting effect") {
			e.Errorf("teams are %s; logged %s", e.teams(), e.log.String())
		}
	})
}

func TestGivesUpAFightOverBots(t *testing.T) {
	overEachLink(t, setup{skills: skills}, func(e *env) {
		e.join("Ann")
		e.wait(5)
		e.StartMatch()
		for range 100 {
			e.wait(1)
			e.Console("killbots 0") // as a rival mutator might
		}
		if status := e.sidecar.Status(); status.BotOrders != 3 || !strings.Contains(e.log.String(), "no lasting effect") {
			e.Errorf("%+v; logged %s", status, e.log.String())
		}
	})
}
