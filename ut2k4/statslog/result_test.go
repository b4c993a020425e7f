package statslog

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestWhatCounts(t *testing.T) {
	checkBoards(t, []boardCase{
		{"no SG", dm, "1 login 1 #a Ann; 900 EG mapchange", "the match never started"},
		{"played out, however short", dm, duel + "20 EG FragLimit", "Ann 0 in 10; Bob 0 in 10"},
		{"cut short, from the start of play", dm, "1 login 1 #a Ann; 2000 SG; 2299 EG serverquit", "it was cut short after 299 s, and min_match_seconds is 300"},
		{"cut short, but long enough", dm, duel + "310 EG mapchange", "Ann 0 in 300; Bob 0 in 300"},
		{"a crash ends at the last line", dm, duel + "20 S 1 1 frag; 310.5 PP 1 40", "Ann 1 in 300.5; Bob 0 in 300.5"},
		{"a minute of play, leavers too", dm, duel + "70 D 1; 551 login 3 #c Cat; 610 EG timelimit", "Ann 0 in 60; Bob 0 in 600; Cat 0 in 59 (short)"},
		{"or half of a short match", dm, duel + "35 D 1; 36 login 3 #c Cat; 60 EG fraglimit", "Ann 0 in 25; Bob 0 in 50; Cat 0 in 24 (short)"},
		{"nobody stayed", dm, duel + "20 D 1; 20 D 2; 610 EG timelimit", "no human played 60 s of it (min_play_seconds)"},
		{"only what follows the last SG", tdm, duel + "20 S 1 7 frag; 20 T 0 7 tdm_frag; 90 D 2; 100 SG; 200 S 1 1 frag; 200 T 0 1 tdm_frag; 700 EG timelimit", "Ann red 1 in 600; 1:0 red"},
		{"endwarmup is no match", dm, duel + "20 S 1 7 frag; 900 EG endwarmup", "it never got past the warm-up"},
		{"but one can follow it", dm, duel + "20 S 1 7 frag; 90 EG endwarmup; 100 SG; 700 EG timelimit", "Ann 0 in 600; Bob 0 in 600"},
		{"Assault's practice round", "UT2k4Assault.ASGameInfo", duel + "900 EG mapchange", "it never got past the warm-up"},
		{"Invasion", "SkaarjPack.Invasion", duel + "610 EG timelimit", "Invasion is not ranked, because its scores are not in the log"},
		{"Mutant", "BonusPack.xMutantGame", duel + "610 EG timelimit", "Mutant is not ranked, because its scores are not in the log"},
	})
}

func TestEndReasons(t *testing.T) {
	for want, reasons := range map[bool]string{
		true:  "TimeLimit fraglimit TEAMSCORELIMIT roundlimit LastMan triggered goalscorelimit draw artifacts",
		false: "mapchange serverquit somethingnew",
	} {
		for reason := range strings.FieldsSeq(reasons) {
			if got := mustRead(t, header(dm)+script(duel+"610 EG "+reason+" 1 2")).PlayedOut; got != want {
				t.Errorf("%s: played out is %v", reason, got)
			}
		}
	}
}

func TestOneStartIsAWarmUpUnlessDisproved(t *testing.T) {
	const utcomp, ws3spn, atOnce = "UTCompv18c.MutUTComp", "WS3SPN.TAM_Mutator", "5 login 1 #a Ann 0; 6 login 2 #b Bob 1; 10 SG;"
	for _, c := range []struct {
		name, mutators, log string
		counts              bool
	}{
		{"voted away", utcomp, atOnce + "900 EG mapchange", false},
		{"voted away", ws3spn, atOnce + "20 T 0 1 tdm_frag; 900 EG mapchange", false},
		{"a second start", utcomp, atOnce + "100 SG; 900 EG mapchange", true},
		{"played out", utcomp, atOnce + "900 EG timelimit", true},
		{"the server kept its NetWait", utcomp, duel + "900 EG mapchange", true},
		{"the bridge may have held the start", utcomp + "|FairFrag.MutFairFrag", duel + "900 EG mapchange", false},
		{"the server waited for a second player", utcomp, "1 login 1 #a Ann 0; 90 login 2 #b Bob 1; 94 SG; 900 EG mapchange", false},
		{"a round was won", ws3spn, atOnce + "90 S 1 0 ObjectiveScore; 90 T 0 1 tdm_frag; 900 EG mapchange", true},
		{"points alone prove nothing", utcomp, atOnce + "90 S 1 0 ObjectiveScore; 900 EG mapchange", false},
	} {
		_, err := read(strings.Replace(header("Mod.TeamArenaMaster"), "DMMutator", "DMMutator|"+c.mutators, 1) + script(c.log))
		if c.counts && err != nil || !c.counts && !errors.Is(err, NotCounted("it never got past the warm-up")) {
			t.Errorf("%s, %s: %v", c.name, c.mutators, err)
		}
	}
}

func TestStartIsOnTheServersClock(t *testing.T) {
	zone := time.FixedZone("", 2*3600)
	r, err := Read(strings.NewReader(header(ctf)+script("1 login 1 #a Ann 0; 661 SG; 900 EG timelimit")), zone, usual)
	if got := r.Start.Format(time.RFC3339) + " " + r.Server + " " + r.Map + " " + r.GameType; err != nil || got != "2024-03-09T20:15:07+02:00 Arena DM-Deck CTF" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestMatchID(t *testing.T) {
	body := duel + "400 S 1 1 frag; 420 login 3 #c Cat; 610 EG timelimit"
	log := header(dm) + script(body)
	id := mustRead(t, log).ID
	if id.String() != "10c2cd8a44d6ebb7" {
		t.Errorf("the ID is now %s: matches that are already stored would count again", id)
	}
	start, _, _ := strings.Cut(log, "420")
	if shorter := mustRead(t, start); shorter.ID != id || shorter.PlayedOut {
		t.Errorf("a shorter reading gave %+v", shorter)
	}
	if r, _ := Read(strings.NewReader(log), time.FixedZone("", 3600), usual); r.ID != id {
		t.Error("the ID depends on the zone")
	}
	if berlin, err := time.LoadLocation("Europe/Berlin"); err == nil { // where that hour was skipped
		skipped := strings.Replace(log, "2024-3-9 20:", "2024-3-31 2:", 1)
		if r, _ := Read(strings.NewReader(skipped), berlin, usual); r.ID != mustRead(t, skipped).ID {
			t.Error("the ID depends on summer time")
		}
	}
	for _, other := range [][2]string{{"Arena", "Arena2"}, {"20:5:7", "20:5:8"}, {"DM-Deck", "DM-Rankin"}, {key("b"), key("d")}} {
		if mustRead(t, strings.Replace(log, other[0], other[1], 1)).ID == id {
			t.Errorf("%s for %s gives the same ID", other[1], other[0])
		}
	}
	keyless := header(dm) + script("1 C 1; 1 G NameChange 1 Ann; 10 SG; 400 S 1 1 frag")
	if mustRead(t, keyless).ID != mustRead(t, keyless+script("500 login 2 #b Bob")).ID {
		t.Error("a late login changes the ID")
	}
	late := func(letter string) string {
		return header(dm) + script("10 SG; 20 login 1 #"+letter+" Ann; 610 EG timelimit")
	}
	if mustRead(t, late("a")).ID == mustRead(t, late("b")).ID {
		t.Error("two servers that started without players share an ID")
	}
}

func TestGameTypeOf(t *testing.T) {
	for class, want := range map[string]string{
		"XGame.xDeathMatch": "DM", "xgame.xteamgame": "TDM teams", "XGame.xCTFGame": "CTF teams", "XGame.xBombingRun": "BR teams",
		"XGame.xDoubleDom": "DOM teams", "Onslaught.ONSOnslaughtGame": "ONS teams", "UT2k4Assault.ASGameInfo": "AS teams",
		"XGame.xVehicleCTFGame": "VCTF teams", "XGame.InstagibCTF": "iCTF teams", "BonusPack.xLastManStandingGame": "LMS",
		"3SPNv3141.TeamArenaMaster": "TAM teams", "WS3SPN.Freon": "Freon teams", "Mod.KingOfTheHill": "KingOfTheHill",
		"Mod.FastCTF": "FastCTF teams", "Mod.RPGInvasion": "RPGInvasion unranked",
	} {
		gameType := GameTypeOf(class)
		got := gameType.Name
		if gameType.Teams {
			got += " teams"
		}
		if !gameType.Ranked {
			got += " unranked"
		}
		if got != want {
			t.Errorf("%s is %q, want %q", class, got, want)
		}
	}
}

func TestLogsOfRealServers(t *testing.T) {
	paths, _ := filepath.Glob("../../../shared/data/logs/*.log")
	if len(paths) == 0 {
		t.Skip("the real logs are not here")
	}
	var got []string
	for _, path := range paths {
		log, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		r, err := read(string(log))
		if why, ok := errors.AsType[NotCounted](err); ok {
			got = append(got, string(why))
		} else if err != nil {
			t.Fatal(err)
		}
		for _, e := range r.Players {
			if e.Counts {
				got = append(got, fmt.Sprint(e.Name, " ", e.Score))
			}
		}
	}
	want := []string{"PlayerTwo 5", "PlayerTwo 25", "it was cut short after 137 s, and min_match_seconds is 300", "PlayerOne 5", "PlayerOne 15"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
