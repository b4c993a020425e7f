package sim

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

// fixedOrders is a Peer that answers every report with the same orders.
type fixedOrders []string

func (o fixedOrders) Reply(time.Time, string) []string { return o }
func (fixedOrders) Due(time.Time) bool                 { return true }

// FuzzInput gives any text to the console, to WebAdmin's form decoder and to the mutator.
// The server must keep running, and its counts must match its roster.
func FuzzInput(f *testing.F) {
	for _, seed := range []string{
		"addbots 3|killbots 1|kick Ann|set TeamGame bBalanceTeams 0|getall GameInfo NumBots", "servertravel DM-Rankin?game=XGame.xTeamGame",
		"SendText=say+%E9?Kick1=1&SetMinPlayers=1&MinPlayers=9",
		"OWNBOTS\nADDBOT\t0\t5\nDROPBOT\t3\nMOVE\t1\t1\nASK\t2\t9\t%00E9%\nSWITCH\t1\t1\nHOLD\t3\nCHAT\tgg",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := idleServer(t, Config{Bridge: Lockstep()}, "Ann", "Bo")
		s.StartMatch()
		s.AdvanceWith(2*time.Second, fixedOrders(strings.Split(text, "\n")))
		s.Console(text)
		for _, name := range []string{"current_players", "current_console"} {
			r := httptest.NewRequest(http.MethodGet, "/ServerAdmin/"+name, nil)
			r.URL.RawQuery = text
			r.SetBasicAuth("admin", "secret")
			s.ServeHTTP(httptest.NewRecorder(), r)
		}
		g := s.engine.Game
		for _, team := range []Team{Red, Blue} {
			if humans, bots := (State{Roster: g.Roster()}).Count(team); humans+bots != g.TeamSize[team] {
				t.Errorf("%s has size %d with %+v", team, g.TeamSize[team], g.Roster())
			}
		}
	})
}
