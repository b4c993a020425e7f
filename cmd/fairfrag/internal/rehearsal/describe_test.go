package rehearsal

import (
	"testing"

	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

func TestDescribe(t *testing.T) {
	for want, event := range map[string]sim.Event{
		"Eye joins as a spectator": {Kind: sim.Joined, Name: "Eye"},
		"to Ann: Will you switch?": {Kind: sim.Asked, Name: "Ann", Text: "Will you switch?"},
		"Bo: hi":                   {Kind: sim.Said, Name: "Bo\a", Text: "\x1b[2Jhi"},
	} {
		if got := describe(event); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
