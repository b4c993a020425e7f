package statslog

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// with adds mutators to a game class, in a form that header takes.
func with(class string, mutators ...string) string {
	return class + "\tGame\tMutators=" + strings.Join(mutators, "|")
}

var (
	utcompCTF = with(ctf, "UTCompv18c.MutUTComp")
	tam       = with("WS3SPN.TeamArenaMaster", "WS3SPN.TAM_Mutator")
)

// four has Ann and Cat on red against Bob and Dan.
const four = "1 login 1 #a Ann 0; 1 login 2 #b Bob 1; 1 login 3 #c Cat 0; 1 login 4 #d Dan 1; 5 SG;"

func readTestdata(t *testing.T, name string) (*Log, ranks.Result, error) {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	l := mustParse(t, string(text))
	r, err := l.Result(Rules{MinPlaySeconds: 60, MinMatchSeconds: 300, Now: time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)})
	return l, r, err
}

func TestLogsOfMods(t *testing.T) {
	for name, want := range map[string]string{
		"utcomp-ctf.log":   "Ann red 36 in 340; Bob blue 1 in 340; Cy red 0 in 340; Dee blue 0 in 340; 3:0 red",
		"tam-swapped.log":  "Ann blue 22 in 611; Bob red 0 in 611; Cy red 0 in 611; Dee blue 0 in 611; 1:10 blue",
		"arena-master.log": "Ann 5 in 290 (winner); Bob 10 in 290; Cy 0 in 290; Dee 0 in 290",
		"clan-arena.log":   "Ann red 14 in 461; Bob blue 0 in 461; Cy red 0 in 461; Dee blue 0 in 461; 7:0 red",
	} {
		_, r, err := readTestdata(t, name)
		if got := board(r); err != nil || got != want || r.DamagedLines != nil || r.Exact {
			t.Errorf("%s: %v, %+v\ngot  %s\nwant %s", name, err, r.Reading, got, want)
		}
		if name == "arena-master.log" && (r.Players[0].Stats[ranks.RoundsWon] != 5 || r.Timeline[len(r.Timeline)-1].Scores != [2]float64{5, 0}) {
			t.Errorf("%s: %v, %v", name, r.Players[0].Stats, r.Timeline)
		}
	}
}

// checkScores compares the scores that are not 0, as "Ann 3, Bob 1".
func checkScores(t *testing.T, cases []boardCase) {
	for _, c := range cases {
		var got []string
		for _, e := range mustRead(t, header(c.class)+script(c.log)).Players {
			if e.Score != 0 {
				got = append(got, fmt.Sprint(e.Name, " ", e.Score))
			}
		}
		if got := strings.Join(got, ", "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestUTCompFlags(t *testing.T) {
	const start, taken, end = four + "10 SG;", "100 G flag_taken 1 1;", "; 610 EG timelimit"
	const capture = "200 T 0 1 flag_cap; 200 G flag_captured 3 1"
	const stockCapture = "300 G flag_taken 3 1; 310 S 3 5 flag_cap_final; 310 T 0 1 flag_cap; 310 G flag_captured 3 1"
	const carrierKilled = taken + "110 K 2 Rocket 1 Gun; 110 S 2 1 critical_frag; 110 S 2 1 frag; 110 G flag_dropped 1 1;"
	checkScores(t, []boardCase{
		{"shared by time", utcompCTF, start + taken + "130 G flag_dropped 1 1; 140 G flag_pickup 3 1;" + capture + end, "Cat 8, Ann 4"},
		{"five at least for the scorer", utcompCTF, start + taken + "190 G flag_dropped 1 1; 199 G flag_pickup 3 1;" + capture + end, "Ann 11, Cat 5"},
		{"one at least for a carrier", utcompCTF, start + taken + "101 G flag_dropped 1 1; 102 G flag_pickup 3 1;" + capture + end, "Cat 11, Ann 1"},
		{"a return ends the run", utcompCTF, start + taken + "130 G flag_dropped 1 1; 155 G flag_returned_timeout -1 1; 160 G flag_taken 3 1;" + capture + end, "Cat 12"},
		{"a leaver's share is lost", utcompCTF, start + taken + "150 G flag_dropped 1 1; 150 D 1; 150 G flag_pickup 3 1;" + capture + end, "Cat 6"},
		{"a bot finishes", utcompCTF, start + "20 S 2 1 frag;" + taken + "150 G flag_dropped 1 1; 200 T 0 1 flag_cap" + end, "Ann 6, Bob 1"},
		{"also one that has not shown before", utcompCTF, start + taken + "150 G flag_dropped 1 1; 200 T 0 1 flag_cap" + end, "Ann 6"},
		{"killing a carrier", utcompCTF, start + carrierKilled + end, "Bob 6"},
		{"or a bot that carries", utcompCTF, start + "110 S 2 1 critical_frag; 110 S 2 1 frag" + end, "Bob 6"},
		{"not in the warm-up", utcompCTF, four + carrierKilled + "120 SG" + end, ""},
		{"nor where captures are logged", utcompCTF, start + carrierKilled + stockCapture + end, "Cat 5, Bob 3"},
		{"nor before 1.8", with(ctf, "utcompv17a.MutUTComp"), start + carrierKilled + end, "Bob 3"},
		{"in any kind of CTF", with("XGame.xVehicleCTFGame", "WSUTComp.MutUTComp"), start + "100 G flag_taken 3 1;" + capture + end, "Cat 12"},
	})
}

func TestVoteToRestartBeginsAnotherWarmUp(t *testing.T) {
	const warmUp = four + "50 K 1 DamageType 1 Gun; 60 SG;"
	for log, counts := range map[string]bool{
		warmUp:                                   true,
		warmUp + "100 SG;":                       false,
		warmUp + "100 SG; 200 SG;":               true,
		four + "50 K 1 DamageType 1 Gun; 50 SG;": false,
		four + "50 K 1 DamageType 1 Gun; 50 SG; 100 SG;":           true,
		four + "6 FF player 1 0 0.00 start; 6 FF teams 0 0 start;": true,
	} {
		_, err := read(header(utcompCTF) + script(log+"900 EG mapchange"))
		if counts && err != nil || !counts && !errors.Is(err, NotCounted("it never got past the warm-up")) {
			t.Errorf("%s: %v", log, err)
		}
	}
}

func TestRoundsOfMods(t *testing.T) {
	const redWins = "50 K 1 Rocket 2 Gun; 51 K 3 Rocket 4 Gun; 52 S 1 0 ObjectiveScore; 52 T 0 1 tdm_frag;"
	const blueWins = "600 S 2 0 ObjectiveScore; 600 T 1 1 tdm_frag; 610 EG teamscorelimit"
	const stay = "Ann red 0 in 600; Bob blue 0 in 600; Cat red 0 in 600; Dan blue 0 in 600; "
	const swapped = "Ann red 0 in 600; Bob blue 0 in 600; Cat blue 0 in 600; Dan red 0 in 600; "
	clanArena := with("UTCompv18c.UTComp_ClanArena", "UTCompv18c.MutUTComp")
	const lms, arenaMaster = "BonusPack.xLastManStandingGame", "WS3SPN.ArenaMaster"
	checkBoards(t, []boardCase{
		{"nobody moves", tam, four + "10 SG;" + redWins + "100 K 2 Rocket 1 Gun; 101 K 2 Rocket 3 Gun;" + blueWins, stay + "1:1"},
		{"a swap shows in the kills", tam, four + "10 SG;" + redWins + "100 K 3 Rocket 1 Gun; 101 K 2 Rocket 4 Gun; 102 TK 2 Rocket 3 Gun;" + blueWins, swapped + "1:1"},
		{"or in outliving the round", tam, four + "10 SG;" + redWins + "100 K 2 Rocket 1 Gun; 101 K 2 Rocket 4 Gun;" + blueWins, swapped + "1:1"},
		{"a team kill costs four", tam, duel + "20 TK 1 Rocket 9 Gun; 20 S 1 -1 team_frag;" + blueWins, "Bob blue 0 in 600; Ann red -4 in 600; 0:1 blue"},
		{"Clan Arena goes by each round's last death", clanArena, four + `10 SG; 50 T 0 1 tdm_frag; 60 T 1 1 tdm_frag; 68 K 2 DamageType 2 Gun; 68 SG
			100 K -1 Fell 2 Gun; 100 T 0 1 team_frag; 108 SG; 610 K 1 Rocket 1 Gun; 610 T 0 1 team_frag; 610 EG FragLimit`, stay + "1:2 blue"},
		{"and starts again after a vote", clanArena, four + `6 SG; 7 T 0 1 tdm_frag; 8 SG; 9 K 2 DamageType 2 Gun; 9 T 1 1 team_frag; 9 SG; 10 SG
			610 T 1 1 tdm_frag; 610 EG FragLimit`, stay + "0:1 blue"},
		{"the survivor need not lead", lms, duel + "10 login 3 #c Cat; 20 K 1 Rocket 3 Gun; 20 S 1 1 frag; 610 K -1 Fell 1 Gun; 610 EG LastMan",
			"Ann 1 in 600; Bob 0 in 600 (winner); Cat 0 in 600"},
		{"among bots it is the last to kill", lms, duel + "20 S 1 1 frag; 30 S 1 1 frag; 610 S 2 1 frag; 610 EG LastMan", "Ann 2 in 600; Bob 1 in 600 (winner)"},
		{"or a bot", lms, duel + "20 S 1 1 frag; 610 EG LastMan", "Ann 1 in 600; Bob 0 in 600; Unlogged bot 0 in 600 (bot) (winner)"},
		{"rounds outweigh points at the time limit", arenaMaster, duel + "20 S 1 1 frag; 30 S 2 0 ObjectiveScore; 610 EG timelimit", "Bob 0 in 600 (winner); Ann 1 in 600"},
		{"a bot can win ArenaMaster too", arenaMaster, duel + "20 S 2 0 ObjectiveScore; 610 EG LastMan", "Bob 0 in 600; Ann 0 in 600; Unlogged bot 0 in 600 (bot) (winner)"},
	})
}

func TestBridgeLines(t *testing.T) {
	l := mustParse(t, header(tam)+script(four+`10 SG; 10 FF bot 7 1 0.00 join 3 Gorge; 10 FF teams 0 0 start; 11 FF later 1 2 3
		20 S 1 1 frag; 110 D 1; 110 FF player 1 0 3.50 left
		210 login 5 #a Ann 0; 210 FF player 5 0 3.50 join
		210 FF bot 7 1 4.00 change 5 Gorge; 310 FF player 3 1 0.00 change
		410 G TeamChange 4 0; 410 FF helped 4; 410 FF player 4 0 0.00 change; 510 FF bot 7 1 6.00 left 5 Gorge
		610 FF player 5 0 9.25 end; 610 FF teams 2.00 10.00 end extra; 610 EG teamscorelimit 2 5`))
	r, err := l.Result(usual)
	if _, checked := l.OrderDiffers(); err != nil || !r.Exact || checked || r.DamagedLines != nil {
		t.Fatal(err, r.Reading, checked)
	}
	if got := board(r); got != "Ann red 9.25 in 500; Gorge blue 6 in 500 (bot); Bob blue 0 in 600; Cat blue 0 in 600; Dan blue 0 in 600 (helped); 2:10 blue" {
		t.Error(got)
	}
	want := []ranks.Spell{{Team: balancer.Blue, To: 200, Difficulty: 3, Score: 4}, {Team: balancer.Blue, From: 200, To: 500, Difficulty: 5, Score: 2}}
	if diff := cmp.Diff(want, r.Players[1].Spells); diff != "" {
		t.Error(diff)
	}
}

func TestHelpingWithoutTheBridge(t *testing.T) {
	const start, end = four + "10 SG; 20 D 2; 20 D 4;", "; 410 G TeamChange 3 1; 610 EG mapchange"
	for log, want := range map[string]bool{start + end: true, start + "30 T 1 1 flag_cap" + end: false, four + "10 SG" + end: false} {
		if got := board(mustRead(t, header(ctf)+script(log))); strings.Contains(got, "Cat red 0 in 600 (helped)") != want {
			t.Errorf("%s: %s", log, got)
		}
	}
}

func TestOrderIsCheckedAgainstTheEndLine(t *testing.T) {
	for end, want := range map[string][2]bool{"610 EG timelimit 1 2": {false, true}, "610 EG timelimit 2 1": {true, true}, "610 EG timelimit 2": {}, "": {}} {
		if differs, checked := mustParse(t, header(dm)+script(duel+"20 S 1 1 frag;"+end)).OrderDiffers(); [2]bool{differs, checked} != want {
			t.Errorf("%q: %v, %v", end, differs, checked)
		}
	}
}

// Random bytes seldom get past the decoder, so this feeds the rules well-formed lines in any order.
func TestAnyOrderOfEventsGivesAValidResult(t *testing.T) {
	classes := []string{dm, tdm, utcompCTF, tam, "X.ArenaMaster", "X.xLastManStandingGame", "X.ASGameInfo", "UTComp.UTComp_ClanArena", "X.Unknown"}
	events := strings.Split(`SG; C N #a; C N #b; C N Gorge; BI N 3; D N; G TeamChange N T; K N Rocket N Gun; TK N Rocket N Gun; K -1 Fell N Gun; K N DamageType N Gun;`+
		`S N 1 frag; S N 0 ObjectiveScore; S N -1 team_frag; S N 5 flag_cap_final; S N 2 flag_cap_assist; S N 1 critical_frag; P N spree_2; I N HealthPack; PA N Minigun 3 2 1;`+
		`T T 1 tdm_frag; T T 1 team_frag; T T 1 flag_cap; T T 2 enemy_core_destroyed; T T -2 reset; G flag_taken N T; G flag_pickup N T; G flag_dropped N T; G flag_captured N T;`+
		`G NewRound -1 2; G AS_BeginRound -1 N; G AS_attackers_win N T; FF player N T 4.00 left; FF player N T 1.00 join; FF bot N T 2.00 change N Gorge; FF bot N T 2.00 left N Gorge;`+
		`FF teams 1 2 end; FF winner N; FF helped N; ?`, ";")
	rng := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		log, at := four, 5
		for range 40 {
			at += []int{0, 0, 1, 30, 30, 30, 30, -1}[rng.IntN(8)]
			fields := strings.Fields(events[rng.IntN(len(events))])
			for i := 1; i < len(fields); i++ { // N stands for a player, and T for a team
				switch fields[i] {
				case "N":
					fields[i] = strconv.Itoa(rng.IntN(6))
				case "T":
					fields[i] = strconv.Itoa(rng.IntN(2))
				}
			}
			log += strconv.Itoa(at) + " " + strings.Join(fields, " ") + ";"
		}
		log = header(classes[rng.IntN(len(classes))]) + script(log+fmt.Sprint(at, " EG ", []string{"LastMan", "fraglimit", "mapchange"}[rng.IntN(3)]))
		r, err := read(log)
		if _, notCounted := errors.AsType[NotCounted](err); err != nil && !notCounted {
			t.Fatalf("%v\n%s", err, log)
		}
		for _, e := range r.Players {
			covered := 0.0
			for _, s := range e.Spells {
				if s.From < covered || s.To <= s.From || s.To > r.Seconds {
					t.Fatalf("spells %v in %v s\n%s", e.Spells, r.Seconds, log)
				}
				covered = s.To
			}
		}
	}
}
