package web

import (
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
	"github.com/fairfrag/fairfrag/ut2k4"
)

func TestAViewerGetsEveryServerAndThenEachChange(t *testing.T) {
	f := newFixture(t, rankstest.Community{}, "")
	view := playingView([]ranks.Row{{ID: 1, Name: "Ann", Rank: 3, Skill: 21.5, Rating: 1100}})
	f.Publish(view)
	f.Publish(ut2k4.View{Name: "Spare"})
	const first = `{"name":"Main","join_url":"ut2004://ut.example.org:7777","phase":"playing","map":"CTF-Orbit","game_type":"CTF",` +
		`"team_game":true,"team_scores":[2,1],"red_chance":0.53,"players":[` +
		`{"id":"0000000000000001","name":"Ann","team":"red","spectator":false,"bot":false,"score":0,"skill":21.5,"rating":1100,"rank":3},` +
		`{"name":"Gorge","team":"blue","spectator":false,"bot":true,"difficulty":"Adept",`
	if got := f.get("/api/live"); !strings.HasPrefix(got, "["+first) {
		t.Errorf("/api/live gives %s", got)
	}
	if link := f.document("/live").Find("#server-0 .button").AttrOr("href", ""); link != "ut2004://ut.example.org:7777" {
		t.Errorf("the join link is %q", link)
	}

	// Red has a hidden player, who is in the total, but whose figures cannot be worked out from it.
	for selector, want := range map[string]string{
		".red tfoot": "Total, roughly1906200", ".blue tfoot": "Total176.46105", ".join code": "open ut.example.org:7777", ".now .muted": "CTF-Orbit · CTF · 7 min left",
	} {
		if got := f.texts("/live", selector); got[0] != want {
			t.Errorf("%s says %q, want %q", selector, got, want)
		}
	}

	conn := dial(t, f.listen()+"/api/live/ws")
	for _, want := range []string{first, `"name":"Spare","join_url":"","phase":"offline"`} {
		must(t, readUntil(conn, want))
	}
	view.Map = "CTF-Next"
	f.Publish(view)
	must(t, readUntil(conn, "CTF-Next"))
}

func TestClosingTheSiteDisconnectsViewers(t *testing.T) {
	f := newFixture(t, rankstest.Community{}, "")
	f.Publish(ut2k4.View{Name: "Main"})
	conn := dial(t, f.listen()+"/api/live/ws")
	must(t, readUntil(conn, "Main"))
	f.Close()
	if _, _, err := conn.ReadMessage(); !websocket.IsCloseError(err, websocket.CloseAbnormalClosure) {
		t.Errorf("got %v, want the connection dropped", err)
	}
}
