package commands_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/fairfrag/fairfrag/ut2k4/commands"
)

func TestParseChat(t *testing.T) {
	for line, want := range map[string]string{
		"TEAMS!!!": "teams|", " teams plz ": "teams|", "teams?? PLEASE!": "teams|", "!team": "teams|", "!Balance  OFF": "teams|OFF",
		"! rank": "rank|", "!!elo  Big Bob": "rank|Big Bob", "mutate !skill": "skills|", "!top10": "ranks|",
		"teams suck": "|", "team": "|", "rank": "|", "no": "|", "!dance": "|",
	} {
		if r, _ := commands.ParseChat(line); r.Word+"|"+r.Argument != want {
			t.Errorf("%q gave %+v, want %q", line, r, want)
		}
	}
}

// A line that is taken for a command contains a command's name, and parses the same when it is written out again.
func FuzzParseChat(f *testing.F) {
	for _, line := range []string{"!RANKS  5", "Mutate elo  [X] Ann ", "teams?!", "teams suck", "! top", "!", "mutate", "yes"} {
		f.Add(line)
	}
	words, _ := commands.Words()
	f.Fuzz(func(t *testing.T, line string) {
		r, ok := commands.ParseChat(line)
		if !ok {
			return
		}
		mentioned := slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(line), word) })
		if again, _ := commands.Parse(r.Word + " " + r.Argument); !mentioned || again != r {
			t.Errorf("%q gave %+v, and that gives %+v", line, r, again)
		}
	})
}
