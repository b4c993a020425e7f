package statslog

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
)

var usual = Rules{MinPlaySeconds: 60, MinMatchSeconds: 300}

const (
	dm  = "XGame.xDeathMatch"
	tdm = "XGame.xTeamGame"
	ctf = "XGame.xCTFGame"
)

func key(letter string) string { return strings.Repeat(letter, 32) }

func header(class string) string {
	if !strings.Contains(class, "\t") {
		class = with(class, "UnrealGame.DMMutator")
	}
	return "0\tNG\t2024-3-9 20:5:7\t0\tDM-Deck\tDeck\tEpic\t" + class + "\n" +
		"0\tSI\tArena\t0\t\t\t\t\\ServerMode\\dedicated\\AdminName\\\\PlayersBalanceTeams\\True\n"
}

var shortKeys = strings.NewReplacer("#a", key("a"), "#b", key("b"), "#c", key("c"), "#d", key("d"), "#e", key("e"), "#f", key("f"))

// script writes log lines from a short form: semicolons end lines, spaces stand for tabs, and #a for key("a").
// "TIME login NUMBER #KEY NAME [TEAM]" stands for the lines of a login.
func script(short string) string {
	var log strings.Builder
	for line := range strings.SplitSeq(strings.ReplaceAll(short, "\n", ";"), ";") {
		f := strings.Fields(shortKeys.Replace(line))
		switch {
		case len(f) == 0:
		case f[1] == "login":
			fmt.Fprintf(&log, "%s\tC\t%s\t%s\tuser\tsecret\n%[1]s\tG\tNameChange\t%[2]s\t%[4]s\n", f[0], f[2], f[3], f[4])
			if len(f) > 5 {
				fmt.Fprintf(&log, "%s\tG\tTeamChange\t%s\t%s\n", f[0], f[2], f[5])
			}
		default:
			log.WriteString(strings.Join(f, "\t") + "\n")
		}
	}
	return log.String()
}

// duel has Ann on red and Bob on blue, playing from second 10.
const duel = "1 login 1 #a Ann 0; 2 login 2 #b Bob 1; 10 SG;"

func read(log string) (ranks.Result, error) { return Read(strings.NewReader(log), time.UTC, usual) }

func mustRead(t *testing.T, log string) ranks.Result {
	t.Helper()
	r, err := read(log)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func mustParse(t *testing.T, log string) *Log {
	t.Helper()
	l := NewLog(time.UTC)
	if _, err := l.Write([]byte(log)); err != nil {
		t.Fatal(err)
	}
	return l
}

// board sums up a result as "Ann red 3 in 600; Bob blue 0 in 20 (short); 1:0 red".
func board(r ranks.Result) string {
	var parts []string
	for _, e := range r.Players {
		part := strings.Join(strings.Fields(fmt.Sprint(e.Name, " ", e.Team, " ", e.Score, " in ", e.Seconds)), " ")
		if e.Bot {
			part += " (bot)"
		} else if !e.Counts {
			part += " (short)"
		}
		if e.Winner {
			part += " (winner)"
		}
		if e.Helped {
			part += " (helped)"
		}
		parts = append(parts, part)
	}
	if r.TeamGame {
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%v:%v %s", r.TeamScores[0], r.TeamScores[1], r.Winner)))
	}
	return strings.Join(parts, "; ")
}

type boardCase struct{ name, class, log, want string }

func checkBoards(t *testing.T, cases []boardCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			r, err := read(header(c.class) + script(c.log))
			got := board(r)
			if err != nil {
				got = err.Error()
			}
			if got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}
