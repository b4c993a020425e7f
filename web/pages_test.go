package web

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

const warPath = "/matches/00000000000000aa"

// war is a clan match on Tuesday 16 June. It lasts 1320 seconds of the game's clock, which are 20 minutes.
func war() ranks.Result {
	const length = 1320
	player := func(name string, team balancer.Team, score, from, to float64, victims ...int) ranks.Entry {
		e := ranks.Entry{Key: "key of " + name, Name: name, Counts: true, Team: team, Score: score, Seconds: to - from, Left: to < length, Victims: victims}
		e.TeamSeconds[team.Index()], e.Spells = to-from, []ranks.Spell{{Team: team, From: from, To: to}}
		for _, kills := range victims {
			e.Kills += kills
		}
		return e
	}
	r := ranks.Result{
		ID: 0xaa, Server: "Main", Map: "CTF-War", GameType: "CTF", Start: time.Date(2026, 6, 16, 20, 0, 0, 0, time.UTC),
		Seconds: length, ClockSeconds: 1200, PlayedOut: true, TeamGame: true, TeamScores: [2]float64{1, 0}, Winner: balancer.Red,
		Logged:   []ranks.Stat{ranks.WeaponKills, ranks.Accuracy, ranks.Captures, ranks.Returns, ranks.BestSpree, ranks.MultiKills},
		Timeline: []ranks.ScorePoint{{Seconds: 660, Scores: [2]float64{1, 0}}},
		Events:   []ranks.Event{{Seconds: 660, Kind: ranks.FlagCaptured, Team: balancer.Red, Player: 2}},
		Players: []ranks.Entry{ // not in the order of the scoreboard
			player("[BBB]Cy", balancer.Blue, 20, 0, length, 0, 0, 3, 0, 0),
			player("[BBB]Di", balancer.Blue, 5, 0, 990),
			player("[AAA]Ann", balancer.Red, 400, 0, length, 7, 2, 0, 0, 0),
			player("[AAA]Bob", balancer.Red, 10, 330, length),
			player("Gorge", balancer.Red, 1, 0, 330),
		},
	}
	ann, bot := &r.Players[2], &r.Players[4]
	ann.Stats = map[ranks.Stat]int{ranks.Captures: 1, ranks.BestSpree: 6}
	ann.Weapons = []ranks.WeaponUse{{Name: "Flak Cannon", Shots: 80, Hits: 20, Damage: 1500}, {Name: "Flak Cannon", Mode: "shell", Kills: 9, Deaths: 3}}
	bot.Bot, bot.Key, bot.Counts, bot.Spells[0].Difficulty = true, "", false, 4
	return r
}

func TestEveryPageShowsItsPartOfAMatch(t *testing.T) {
	f := newFixture(t, rankstest.Community{}, "")
	f.add(war())
	ann := "/players/" + f.id("[AAA]Ann")
	for _, c := range [][3]string{
		{warPath, ".intro", "AAA won 1:0. It ran for 20:00"},
		{warPath, ".lineups", "Red began with 1 player and 1 bot: Gorge (Adept) Blue began with 2 players"},
		{warPath, ".red .scoreboard", "[AAA]Ann 400 1 0 9/0 20:00"},
		{warPath, "#story", "10:00 [AAA]Ann captured the flag 1 : 0"},
		{warPath, "#changes", "5:00 [AAA]Bob joined red 15:00 [BBB]Di left blue Bots 1 change 5:00 Gorge Bot left red"},
		{warPath, ".red .kills", "[BBB]Cy [BBB]Di [AAA]Ann 7 2 [AAA]Bob 0 0"},
		{warPath, ".blue .kills tbody", "[BBB]Cy 3 0 0"},
		{warPath, ".cards", "Longest spree [AAA]Ann 6"},
		{warPath, ".fold", "Flak Cannon shell 9 9 3 25% 20 of 80 1,500"},
		{warPath, "#reading", "Rebuilt"},
		{ann, ".figures", "20 minutes Won 100% 1 won, 0 drawn, 0 lost"},
		{ann, "#statistics dl", "Games 1 List them Captures 1 Flag returns 0 Multi-kills 0 Longest spree 6 Killing Spree"},
		{ann, "#nemeses tbody", "[BBB]Cy 3 7"},
		{ann, "#best", "Top score CTF-War, 16 Jun 2026 400"},
		{ann, "#maps", "CTF-War 400.0 400.0 1 1–0–0 100% W"},
		{ann + "?period=2026-05", "#statistics", "no game that fits"},
		{ann + "/versus/" + f.id("[BBB]Cy"), "#against", "1 Games won 0 7 Killed the other 3"},
		{ann + "/versus/" + f.id("[AAA]Bob"), "#together", "they won 1"},
		{ann + "/versus?q=cy", ".picks", "[BBB]Cy"},
		{"/maps", "#list tbody", "CTF-War CTF 1 100% 0% 1 : 0 0 20:00"},
		{"/weapons", "#list tbody", "Flak Cannon shell 9 9 100% 25% 20 of 80 1,500 [AAA]Ann 9"},
		{"/records", ".records", "Most kills [AAA]Ann CTF-War, 16 Jun 2026 9"},
		{"/evenings", "h1", "Tuesday 16 June 2026"},
		{"/evenings/2026-06-16", "#players", "[AAA]Ann 400 1 1–0–0 9/0"},
		{"/clans/AAA", ".matches", "CTF-War"},
		{"/clans?q=bb", "#list tbody", "BBB"},
		{"/matches?clan=AAA&versus=BBB", "#list", "CTF-War"},
		{"/matches?date=2026-06-16", "#list", "CTF-War"},
		{"/matches?date=2026-06-15", ".notice", "No match fits"},
		{"/?type=CTF&period=2026-05", ".notice", "Nobody has played CTF in this period."},
	} {
		f.says(c[0], c[1], c[2])
	}

	const stats = `"captures":1,"returns":0,"multi_kills":0,"best_spree":6,"weapons":[{"name":"Flak Cannon","kills":9,"deaths":3,"shots":80,"hits":20,"damage":1500`
	for _, path := range []string{ann, warPath} {
		if got := f.get("/api" + path); !strings.Contains(got, stats) || !strings.Contains(got, `"seconds":1320`) || strings.Contains(got, `"goals":0`) {
			t.Errorf("/api%s gives %s", path, got)
		}
	}
	if w := f.request(ann + "/versus/" + f.id("[AAA]Ann")); w.Code != http.StatusBadRequest {
		t.Errorf("a player against themselves: status %d", w.Code)
	}
}

func TestAMatchPageSaysHowItEndedAndHowItWasRead(t *testing.T) {
	freeForAll := func(r *ranks.Result) {
		r.TeamGame, r.GameType, r.Winner, r.TeamScores, r.Events = false, "DM", balancer.NoTeam, [2]float64{}, nil
		for i := range r.Players {
			r.Players[i].Team, r.Players[i].TeamSeconds, r.Players[i].Spells = balancer.NoTeam, [2]float64{}, nil
		}
	}
	for want, change := range map[string]func(*ranks.Result){
		"[AAA]Ann won.":             freeForAll,
		"[BBB]Cy won.":              func(r *ranks.Result) { freeForAll(r); r.Players[0].Winner = true }, // the last man standing
		"The bot Gorge won.":        func(r *ranks.Result) { freeForAll(r); r.Players[4].Score = 500 },
		"Cut short, so nobody won.": func(r *ranks.Result) { freeForAll(r); r.PlayedOut = false },
		"Cut short at 1:0.":         func(r *ranks.Result) { r.PlayedOut, r.Winner = false, balancer.NoTeam },
		"A draw at 2:2.":            func(r *ranks.Result) { r.TeamScores, r.Winner = [2]float64{2, 2}, balancer.NoTeam },
		"BBB won 3:1.":              func(r *ranks.Result) { r.TeamScores, r.Winner = [2]float64{1, 3}, balancer.Blue },
		"Exact:":                    func(r *ranks.Result) { r.Exact = true },
		"damaged at lines 7, 19,":   func(r *ranks.Result) { r.DamagedLines = []int{7, 19} },
	} {
		f, r := newFixture(t, rankstest.Community{}, ""), war()
		change(&r)
		f.add(r)
		f.says(warPath, "main", want)
	}
}

func TestAnEveningSaysWhoWonTheClanWar(t *testing.T) {
	f := newFixture(t, rankstest.Community{}, "")
	for i, c := range []struct {
		winner balancer.Team
		want   string
	}{
		{balancer.Blue, "BBB beat AAA 1:0 in maps · 1 match"},
		{balancer.NoTeam, "BBB beat AAA 1:0 in maps · 2 matches"},
		{balancer.Red, "AAA drew with BBB 1:1 in maps · 3 matches"},
		{balancer.Red, "AAA beat BBB 2:1 in maps · 4 matches"},
	} {
		r := war()
		r.ID, r.Start, r.Winner = ranks.MatchID(1+i), r.Start.Add(time.Duration(i)*time.Hour), c.winner
		f.add(r)
		f.says("/evenings", ".intro", c.want)
		f.says("/evenings", `[href="/evenings/2026-06-16"]`, "Link to this evening")
	}
}

func TestGoingToADateUsesTheGameServersClock(t *testing.T) {
	f, r := newFixture(t, rankstest.Community{}, ""), war()
	r.Start = time.Date(2026, 6, 16, 2, 0, 0, 0, time.FixedZone("", -5*3600)) // 07:00 by the site's clock
	f.add(r)
	f.says("/matches?date=2026-06-15", "#list", "Monday 15 June 2026 CTF-War")
}

func TestFairnessSaysHowManyAssaultMatchesItLeavesOut(t *testing.T) {
	f, r := newFixture(t, rankstest.Community{}, ""), war()
	r.GameType, r.Events = "AS", nil
	f.add(r)
	f.says("/fairness", ".notice", "leaves out 1 Assault match")
}

func TestAWinOnTheLosingSideIsExplained(t *testing.T) {
	f, r := newFixture(t, rankstest.Community{}, ""), war()
	r.Players[0].Helped = true
	f.add(r)
	cy := f.id("[BBB]Cy")
	for _, path := range []string{"/players/" + cy, "/matches?player=" + cy} {
		f.says(path, ".outcome", "Won switched from red to even the teams")
	}
	f.says(warPath, "#reading", "Helped: they changed sides")
	for _, name := range []string{"[AAA]Ann", "[BBB]Di"} {
		if got := f.texts("/players/"+f.id(name), ".outcome small"); len(got) > 0 {
			t.Errorf("%s did not help, but their page says %q", name, got)
		}
	}
}

func TestAPanelThatIsFilteredSaysSo(t *testing.T) {
	f := newFixture(t, rankstest.Community{}, "")
	may := war()
	may.ID, may.Start = may.ID+1, may.Start.AddDate(0, -1, 0)
	f.add(war(), may)
	ann := "/players/" + f.id("[AAA]Ann")
	f.says(ann, "#nemeses tbody", "[BBB]Cy 6 14")
	f.says(ann+"?period=2026-06", "#nemeses tbody", "[BBB]Cy 3 7")
	for _, heading := range []string{"Best games", "Weapons", "Nemeses", "Favourite victims"} {
		f.says(ann+"?period=2026-06", "h2", heading+" · June 2026")
	}
}

func TestWhoKilledWhomKeepsKillsFromBeforeAChangeOfSides(t *testing.T) {
	f, r := newFixture(t, rankstest.Community{}, ""), war()
	cy := &r.Players[0]
	cy.Helped, cy.Victims[1], cy.Kills = true, 4, cy.Kills+4
	f.add(r)
	f.says(warPath, ".blue .kills", "[AAA]Ann [AAA]Bob Gorge [BBB]Di [BBB]Cy 3 0 0 4")
}

func TestFairnessHasNoTabForAFreeForAll(t *testing.T) {
	f := newFixture(t, tinyCommunity, "")
	const types = `[aria-label="Game type"] a`
	if fairness := f.texts("/fairness", types); !slices.Contains(f.texts("/", types), "DM") || slices.Contains(fairness, "DM") || !slices.Contains(fairness, "CTF") {
		t.Errorf("the tabs are %q", fairness)
	}
}

func TestTheChancesMentionBotsOnlyIfOneWasThereAtTheStart(t *testing.T) {
	for from, want := range map[float64]string{0: "at the start, bots included Red", 200: "at the start Red"} {
		f, r := newFixture(t, rankstest.Community{}, ""), war()
		r.Players[4].Spells[0].From = from
		f.add(r)
		f.says(warPath, ".versus", want)
	}
}
