package server

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/lobby"
)

func TestParseRequest(t *testing.T) {
	r, err := parseRequest([]byte(`{"type":"random","min":2,"max":4,"timeout_s":0.5,"rank_max":null,"extra":[]}`))
	if want := (lobby.SearchRequest{Min: 2, Max: 4, Timeout: time.Second / 2}); err != nil || r.search() != want {
		t.Errorf("got %+v, %v", r.search(), err)
	}
	if r, _ := parseRequest([]byte(`{"type":"random","min":2,"max":4,"timeout_s":1e300}`)); r.search().Timeout <= lobby.MaxTimeout {
		t.Error("a huge timeout has overflowed")
	}
	for _, row := range []string{`"tier":8,"platoon":"1","modes":"standard assault"`, `"tier":"8","platoon":1,"modes":["standard","assault"]`} {
		r, err := parseRequest([]byte(`{"type":"tank","time":3,"player":"x","class":"td",` + row + `}`))
		if want := (lobby.TankRequest{Tier: 8, Class: "td", Platoon: "1", Modes: "standard assault"}); err != nil || r.tank() != want {
			t.Errorf("got %+v, %v", r.tank(), err)
		}
	}
	if _, err := parseRequest([]byte(`{"type":"tank","tier":"eight"}`)); err == nil || !strings.Contains(err.Error(), "field tier") {
		t.Errorf("a tier in words gives %v", err)
	}
	for _, bad := range []string{``, `null`, `[]`, `{}`, `{"type":1}`, `{"type":"random","min":"2"}`, `{"type":"start"} x`, "{\"type\":\"relay\",\"data\":\"\xff\"}"} {
		_, err := parseRequest([]byte(bad))
		if e, ok := errors.AsType[*lobby.Error](err); !ok || e.Code != lobby.BadMessage {
			t.Errorf("%q: got %v", bad, err)
		}
	}
}

func FuzzRequest(f *testing.F) {
	f.Add([]byte(`{"type":"relay","data":{"a":["<b>", 1e999]}}`))
	f.Add([]byte(`{"type":"random","min":2,"max":4,"timeout_s":1e30,"rank_min":9223372036854775807}`))
	f.Add([]byte(`{"type":"tank","vehicle":"T14","modes":["assault"],"platoon":"x"}`))
	f.Fuzz(func(t *testing.T, message []byte) {
		r, err := parseRequest(message)
		if err != nil {
			return
		}
		l := lobby.New(balancer.DefaultSettings(), rand.NewPCG(1, 2))
		for _, id := range []lobby.PlayerID{"a", "b", "c", "d"} {
			l.Connect(lobby.Profile{Person: lobby.Person{ID: id}}, nil, lobby.Client{})
		}
		duel := lobby.SearchRequest{Min: 2, Max: 2}
		_, _ = l.Searches.Search("a", duel), l.Searches.Search("b", duel)
		_, _, _ = l.Pickups.Relay("a", r.To, r.Data), l.Searches.Search("c", r.search()), l.Tanks.Queue("d", r.tank()) // refusals are fine
		l.Advance(time.Time{}.Add(2 * lobby.MaxWait))
		for _, n := range l.Drain().Notices {
			if sent, err := lobby.Encode(n.Message); err != nil || !json.Valid(sent) || !utf8.Valid(sent) {
				t.Fatalf("sent %q, %v", sent, err)
			}
		}
	})
}
