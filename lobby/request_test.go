package lobby

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func TestParseRequest(t *testing.T) {
	r, err := ParseRequest([]byte(`{"type":"random","min":2,"max":4,"timeout_s":0.5,"rank_max":null,"extra":[]}`))
	if want := (Wish{Least: 2, Most: 4, Timeout: time.Second / 2}); err != nil || r.Wish() != want {
		t.Errorf("got %+v, %v", r.Wish(), err)
	}
	if r, _ := ParseRequest([]byte(`{"type":"random","min":2,"max":4,"timeout_s":1e300}`)); r.Wish().check() == nil {
		t.Error("a huge timeout was accepted")
	}
	for _, row := range []string{`"tier":8,"platoon":"1","modes":"standard assault"`, `"tier":"8","platoon":1,"modes":["standard","assault"]`} {
		r, err := ParseRequest([]byte(`{"type":"tank","time":3,"player":"x","class":"td",` + row + `}`))
		if want := (TankWish{Tier: 8, Class: "td", Platoon: "1", Modes: "standard assault"}); err != nil || r.TankWish() != want {
			t.Errorf("got %+v, %v", r.TankWish(), err)
		}
	}
	if _, err := ParseRequest([]byte(`{"type":"tank","tier":"eight"}`)); err == nil || !strings.Contains(err.Error(), "field tier") {
		t.Errorf("a tier in words gives %v", err)
	}
	for _, bad := range []string{``, `null`, `[]`, `{}`, `{"type":1}`, `{"type":"random","min":"2"}`, `{"type":"start"} x`, "{\"type\":\"relay\",\"data\":\"\xff\"}"} {
		_, err := ParseRequest([]byte(bad))
		if e, ok := errors.AsType[*Error](err); !ok || e.Code != BadMessage {
			t.Errorf("%q: got %v", bad, err)
		}
	}
}

func FuzzRequest(f *testing.F) {
	f.Add([]byte(`{"type":"relay","data":{"a":["<b>", 1e999]}}`))
	f.Add([]byte(`{"type":"random","min":2,"max":4,"timeout_s":1e30,"rank_min":9223372036854775807}`))
	f.Add([]byte(`{"type":"tank","vehicle":"T14","modes":["assault"],"platoon":"x"}`))
	f.Fuzz(func(t *testing.T, message []byte) {
		r, err := ParseRequest(message)
		if err != nil {
			return
		}
		w := newWorld(t, "a", "b", "c", "d")
		w.search(2, 2, "a", "b")
		_, _, _ = w.Relay("a", r.To, r.Data), w.Search("c", r.Wish()), w.QueueTank("d", r.TankWish()) // refusals are fine
		w.pass(2 * MaxWait)
		for _, n := range w.Drain().Notices {
			if sent, err := Encode(n.Message); err != nil || !json.Valid(sent) || !utf8.Valid(sent) {
				t.Fatalf("sent %q, %v", sent, err)
			}
		}
	})
}
