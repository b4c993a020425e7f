package statslog

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

func TestScoresFollowTheScoreboard(t *testing.T) {
	const end = "; 610 EG timelimit"
	checkBoards(t, []boardCase{
		{"a critical frag is worth two", ctf, duel + "20 K 1 Rocket 2 Gun; 20 S 1 1.00 critical_frag; 20 S 1 1.00 frag; 30 T 0 1.00 flag_cap" + end,
			"Ann red 3 in 600; Bob blue 0 in 600; 1:0 red"},
		{"a thrown ball is worth two", "XGame.xBombingRun", duel + "20 T 1 3.00 ball_tossed; 20 S 2 5.00 ball_thrown_final; 20 S 2 1.67 ball_score_assist" + end,
			"Bob blue 3 in 600; Ann red 0 in 600; 0:3 blue"},
		{"assists are rounded down", ctf, duel + "20 S 1 3.33 flag_cap_assist; 20 T 0 1 flag_cap; 40 S 1 2.86 flag_cap_assist; 40 T 0 1 flag_cap" + end,
			"Ann red 5 in 600; Bob blue 0 in 600; 2:0 red"},
		{"a suicide costs the team a point", tdm, duel + "20 K 2 Rocket 2 Gun; 20 S 2 -1 self_frag; 20 T 1 1 team_frag" + end,
			"Ann red 0 in 600; Bob blue -1 in 600; 0:-1 red"},
		{"a fall costs the victim's team, though team 0 is logged", tdm, duel + "20 K -1 Fell 2 Gun; 20 S 2 -1 self_frag; 20 T 0 1 team_frag" + end,
			"Ann red 0 in 600; Bob blue -1 in 600; 0:-1 red"},
		{"a team kill costs the killer an unlogged point", tdm, duel + "10 login 3 #c Cat 0; 20 TK 1 Rocket 3 Gun; 20 T 0 1 team_frag" + end,
			"Bob blue 0 in 600; Cat red 0 in 600; Ann red -1 in 600; -1:0 blue"},
		{"but not without friendly fire, whatever a bot does later", tdm, duel + "10 login 3 #c Cat 0; 20 TK 1 Telefrag 3 Gun; 25 T 0 1 team_frag" + end,
			"Ann red 0 in 600; Bob blue 0 in 600; Cat red 0 in 600; -1:0 blue"},
		{"and only once where it is logged", ctf, duel + "10 login 3 #c Cat 0; 20 TK 1 Rocket 3 Gun; 20 S 1 -1 team_frag; 30 T 0 1 flag_cap" + end,
			"Bob blue 0 in 600; Cat red 0 in 600; Ann red -1 in 600; 1:0 red"},
		{"killing an unlogged bot scores", tdm, duel + "20 S 2 1 frag; 20 T 1 1 tdm_frag; 21 T 1 1 tdm_frag" + end,
			"Bob blue 1 in 600; Ann red 0 in 600; 0:2 blue"},
		{"going to the spectators costs the team only", tdm, duel + "20 S 2 1 frag; 20 T 1 1 tdm_frag; 110 D 2; 110 T 1 1 team_frag; 200 T 0 1 tdm_frag" + end,
			"Bob blue 1 in 100; Ann red 0 in 600; 1:0 red"},
		{"fractions are kept", "Onslaught.ONSOnslaughtGame", duel + "20 S 1 1.10 heal_powernode; 30 S 1 2.20 heal_powernode; 90 T 1 2 enemy_core_destroyed; 610 T 1 1 enemy_core_destroyed; 610 EG teamscorelimit",
			"Ann red 3.3 in 600; Bob blue 0 in 600; 0:3 blue"},
		{"unknown tags and reasons do no harm", dm, duel + "20 XYZ what ever; 21 S 1 4 EnemyDamage; 22 S 1 -1 FriendlyDamage; 23 G odd -1; 24 S 99 5 frag" + end,
			"Ann 3 in 600; Bob 0 in 600"},
		{"nothing after EG counts", dm, duel + "20 S 1 1 frag" + end + "; 611 S 2 9 frag; 612 D 1; 613 S broken",
			"Ann 1 in 600; Bob 0 in 600"},
	})
}

func TestWinner(t *testing.T) {
	const both = "Ann red 0 in 600; Bob blue 0 in 600; "
	const assault = "1 login 1 #a Ann 0; 2 login 2 #b Bob 1; 5 SG; 10 G AS_BeginRound -1 1;"
	checkBoards(t, []boardCase{
		{"the last T line decides a score limit", tdm, duel + "20 T 0 1 team_frag; 30 T 1 1 tdm_frag; 610 T 0 1 tdm_frag; 610 EG teamscorelimit", both + "0:1 red"},
		{"and loses if it is a team frag", tdm, duel + "20 T 1 1 tdm_frag; 30 T 1 1 tdm_frag; 610 T 1 1 team_frag; 610 EG teamscorelimit", both + "0:1 red"},
		{"level totals mean that a blue bot's fall was put down to red", tdm, duel + "20 T 0 1 tdm_frag; 30 T 0 1 team_frag; 610 EG TimeLimit", both + "0:0 red"},
		{"last man", tdm, duel + "20 T 0 1 tdm_frag; 610 K 2 Rocket 1 Gun; 610 EG LastMan", both + "1:0 blue"},
		{"cut short", ctf, duel + "20 T 0 1 flag_cap; 610 EG mapchange", both + "1:0"},
		{"a mod's draw", ctf, duel + "20 T 0 1 flag_cap; 610 EG Draw", both + "1:0"},
		{"Assault goes by pairs of rounds", "UT2k4Assault.ASGameInfo", assault + "200 G AS_attackers_win 1 0; 210 G AS_BeginRound -1 2; 610 G AS_attackers_win 2 1; 610 T 1 1 pair_of_round_winner; 610 EG roundlimit", both + "0:1 blue"},
		{"and can be drawn", "UT2k4Assault.ASGameInfo", assault + "200 G AS_defenders_win -1 1; 610 EG roundlimit", both + "0:0"},
		{"TAM goes by rounds", "WS3SPN.TeamArenaMaster", duel + "20 T 0 1 tdm_frag; 30 T 1 1 tdm_frag; 610 T 1 1 tdm_frag; 610 EG teamscorelimit", both + "1:2 blue"},
		{"EvenMatch takes a round back", "Onslaught.ONSOnslaughtGame", duel + "90 T 0 2 enemy_core_destroyed; 90 T 0 -2.00 reset; 610 T 1 2 enemy_core_destroyed; 610 EG teamscorelimit", both + "0:2 blue"},
		{"an unknown class with teams", "Jailbreak.Jailbreak", duel + "20 T 0 1 capture; 610 EG goalscorelimit", both + "1:0 red"},
		{"more than two teams", "OLTeamGames.OLTeamGame", duel + "20 T 3 1 tdm_frag; 610 EG teamscorelimit", "Ann 0 in 600; Bob 0 in 600"},
	})
}

func TestKillsDeathsAndTimeline(t *testing.T) {
	r := mustRead(t, header(tdm)+script(duel+`
		11 K 1 Rocket 2 Gun; 11 S 1 1 frag; 11 T 0 1 tdm_frag
		60 S 1 1 frag; 60 T 0 1 tdm_frag
		300 K -1 Fell 2 Gun; 300 S 2 -1 self_frag; 300 T 0 1 team_frag
		400 D 2; 610 EG timelimit`))
	wantPlayers := []ranks.Entry{
		{Key: key("a"), Name: "Ann", Counts: true, Team: balancer.Red, Score: 2, Seconds: 600, TeamSeconds: [2]float64{600, 0}, Kills: 2, Spells: []ranks.Spell{{Team: balancer.Red, To: 600}}},
		{Key: key("b"), Name: "Bob", Counts: true, Team: balancer.Blue, Score: -1, Seconds: 390, TeamSeconds: [2]float64{0, 390}, Left: true, Deaths: 2, Suicides: 1, Spells: []ranks.Spell{{Team: balancer.Blue, To: 390}}},
	}
	if diff := cmp.Diff(wantPlayers, r.Players, cmpopts.IgnoreFields(ranks.Entry{}, "Weapons", "Stats", "Victims")); diff != "" {
		t.Error(diff)
	}
	wantTimeline := []ranks.ScorePoint{
		{}, {Seconds: 16, Scores: [2]float64{1, 0}}, {Seconds: 64, Scores: [2]float64{2, 0}},
		{Seconds: 304, Scores: [2]float64{2, -1}}, {Seconds: 600, Scores: [2]float64{2, -1}},
	}
	if diff := cmp.Diff(wantTimeline, r.Timeline); diff != "" {
		t.Error(diff)
	}
}

func TestFreeForAllTimelineFollowsTheTopTwoThroughAReconnect(t *testing.T) {
	r := mustRead(t, header(dm)+script(duel+"10 login 3 #c Cat; 11 S 1 1 frag; 12 S 2 2 frag; 20 D 2; 30 login 4 #b Bob; 31 S 4 3 frag; 31 S 3 4 frag; 110 EG fraglimit"))
	want := []ranks.ScorePoint{{}, {Seconds: 4, Scores: [2]float64{2, 0}}, {Seconds: 24, Scores: [2]float64{5, 4}}, {Seconds: 100, Scores: [2]float64{5, 4}}}
	if diff := cmp.Diff(want, r.Timeline); diff != "" {
		t.Error(diff)
	}
}
