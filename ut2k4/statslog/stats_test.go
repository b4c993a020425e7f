package statslog

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

func TestWeapons(t *testing.T) {
	l := mustParse(t, header(with(dm, "OLStats.MutOLGameStats"))+script(duel+`
		20 K 1 DamType_FlakShell 2 Gun; 30 K 1 DamTypeFlakShell 2 Gun; 40 K 1 DamTypeBanana 2 Gun; 50 K 1 DamTypeRocket 1 Gun
		60 I 1 NewNet_FlakCannonPickup; 61 I 1 UDamagePack; 62 I 1 BananaPickup; 70 D 1; 70 PA 1 FlakCannon 10 4 90
		80 login 3 #a Ann; 610 EG timelimit; 610 PA 3 NewNet_FlakCannon 5 1 10`))
	if !l.Ended() || l.Complete() {
		t.Error("more accuracy may follow")
	}
	if _, err := l.Write([]byte(script("620 D 3; 620 PA 3 NewNet_FlakCannon 5 1 10"))); err != nil || !l.Complete() {
		t.Error("the log is not complete", err)
	}
	r, _ := l.Result(usual)
	want := []ranks.WeaponUse{
		{Name: "DamTypeBanana", Kills: 1},
		{Name: "Flak Cannon", Shots: 15, Hits: 5, Damage: 100},
		{Name: "Flak Cannon", Mode: "shell", Kills: 2},
		{Name: "Rocket Launcher", Mode: "rocket", Deaths: 1},
	}
	if diff := cmp.Diff(want, r.Players[0].Weapons); diff != "" {
		t.Error(diff)
	}
	if got := fmt.Sprint(r.Players[0].Pickups, r.Players[0].Victims); got != "map[BananaPickup:1 Double Damage:1 Flak Cannon:1] [0 3]" {
		t.Error(got)
	}
}

func TestEventsAndRounds(t *testing.T) {
	const fighting = "weapons first_blood headshots sprees multi_kills best_spree best_multi_kill"
	red, blue := balancer.Red, balancer.Blue
	for _, c := range []struct {
		class, log string
		events     []ranks.Event
		rounds     [2]int
		logged     string
	}{
		{dm, "20 P 2 first_blood", []ranks.Event{{Seconds: 10, Kind: ranks.FirstKill, Player: 1}}, [2]int{}, ""},
		{ctf, "20 S 1 5 flag_cap_final; 20 T 0 1 flag_cap; 20 G flag_captured 1 1; 30 T 1 1 flag_cap", []ranks.Event{
			{Seconds: 10, Kind: ranks.FlagCaptured, Team: red}, {Seconds: 20, Kind: ranks.FlagCaptured, Team: blue, Player: ranks.NoPlayer},
		}, [2]int{}, " captures assists returns"},
		{"XGame.xBombingRun", "20 T 0 7 ball_carried; 20 S 1 5 ball_cap_final", []ranks.Event{{Seconds: 10, Kind: ranks.GoalScored, Team: red}}, [2]int{}, " assists goals"},
		{"Onslaught.ONSOnslaughtGame", "20 T 0 2 enemy_core_destroyed; 20 T 0 -2 reset; 30 T 1 2 enemy_core_destroyed", []ranks.Event{
			{Seconds: 20, Kind: ranks.RoundWon, Team: blue, Player: ranks.NoPlayer},
		}, [2]int{0, 1}, " nodes_built nodes_destroyed cores"},
		// A bot finishes the first round, which leaves no line.
		{"UT2k4Assault.ASGameInfo", "10 G AS_BeginRound -1 1; 20 G ObjectiveCompleted_Trophy 1 2~10~Open~the~gate; 30 G AS_BeginRound -1 2; 40 G AS_defenders_win -1 0", []ranks.Event{
			{Seconds: 10, Kind: ranks.ObjectiveDone, Team: red, Detail: "Open the gate"},
			{Seconds: 20, Kind: ranks.RoundWon, Team: red, Player: ranks.NoPlayer},
			{Seconds: 30, Kind: ranks.RoundWon, Team: red, Player: ranks.NoPlayer},
		}, [2]int{2, 0}, " objectives"},
	} {
		r := mustRead(t, header(c.class)+strings.ReplaceAll(script(duel+c.log+"; 610 EG timelimit"), "~", " "))
		if diff := cmp.Diff(c.events, r.Events); diff != "" || r.Rounds != c.rounds || fmt.Sprint(r.Logged) != "["+fighting+c.logged+"]" {
			t.Errorf("%s: %v, %v\n%s", c.class, r.Rounds, r.Logged, diff)
		}
	}
}

func TestRealLogsAddUpToTheirLines(t *testing.T) {
	paths, _ := filepath.Glob("../../../shared/data/logs/*.log")
	if len(paths) == 0 {
		t.Skip("the real logs are not here")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var want, got struct{ Kills, Deaths, Shots, Hits, Damage, Pickups int }
		for line := range strings.Lines(string(text)) {
			f := append(strings.Fields(line), "", "")
			number := func(i int) int { n, _ := strconv.Atoi(f[i]); return n }
			switch f[1] {
			case "K":
				if want.Deaths++; f[2] != "-1" && f[2] != f[4] {
					want.Kills++
				}
			case "PA":
				want.Shots, want.Hits, want.Damage = want.Shots+number(4), want.Hits+number(5), want.Damage+number(6)
			case "I":
				want.Pickups++
			}
		}
		r, err := mustParse(t, string(text)).Result(Rules{})
		for _, e := range r.Players {
			for _, w := range e.Weapons {
				got.Kills, got.Deaths = got.Kills+w.Kills, got.Deaths+w.Deaths
				got.Shots, got.Hits, got.Damage = got.Shots+w.Shots, got.Hits+w.Hits, got.Damage+w.Damage
			}
			for _, n := range e.Pickups {
				got.Pickups += n
			}
		}
		if err != nil || got != want || r.DamagedLines != nil {
			t.Errorf("%s: %v, %v\ngot  %+v\nwant %+v", path, err, r.DamagedLines, got, want)
		}
	}
}
