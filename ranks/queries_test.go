package ranks_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

func TestBoardsAgreeWithPlainSums(t *testing.T) {
	community := rankstest.Community{Players: 80, Matches: 400, PerMatch: 8, Span: 40 * 24 * time.Hour}
	s := rankstest.Open(t, community)
	now := time.Date(2026, 6, 14, 23, 0, 0, 0, time.FixedZone("", -5*3600)) // a Sunday, with matches still to come
	day := func(month time.Month, day int) time.Time {
		return time.Date(2026, month, day, 0, 0, 0, 0, now.Location())
	}
	for period, span := range map[string][2]time.Time{
		"all": {day(1, 1), day(12, 1)}, "month": {day(6, 1), day(7, 1)}, "2026-W24": {day(6, 8), day(6, 15)},
	} {
		for _, gameType := range []string{"", "ONS"} {
			type sum struct {
				Games int
				Score float64
				Last  string
			}
			want, got := map[ranks.PlayerID]sum{}, map[ranks.PlayerID]sum{}
			for r := range rankstest.Results(community) {
				for _, e := range r.Players {
					if e.Counts && cmp.Or(gameType, r.GameType) == r.GameType && !r.Start.Before(span[0]) && r.Start.Before(span[1]) {
						id := identity.PlayerID(e.Key, "")
						want[id] = sum{want[id].Games + 1, want[id].Score + e.Score, r.Start.Format(time.RFC3339)}
					}
				}
			}
			for _, unranked := range []bool{false, true} {
				for i, row := range must(s.Board(ranks.BoardQuery{GameType: gameType, Span: must(s.Period(period, now)), Unranked: unranked})).Rows {
					got[row.ID] = sum{row.Games, row.TotalScore, row.LastPlayed.Format(time.RFC3339)}
					if need := map[string]int{"all": 10, "month": 5, "2026-W24": 3}[period]; unranked != (row.Games < need) || unranked && row.GamesNeeded != need-row.Games || !unranked && int(row.Rank) != i+1 {
						t.Errorf("row %d: %+v", i, row)
					}
				}
			}
			equal(t, fmt.Sprint("period ", period, " of ", gameType), got, want)
		}
	}
}

func TestSortingPagingAndSearch(t *testing.T) {
	s := rankstest.Open(t, rankstest.Community{Players: 1200, Matches: 700})
	all, ranked := everyone(s), must(s.Top(0))
	for by, compare := range map[ranks.Sort]func(a, b ranks.Row) int{
		ranks.ByRank:   func(a, b ranks.Row) int { return cmp.Compare(b.Skill, a.Skill) },
		ranks.ByName:   func(a, b ranks.Row) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) },
		ranks.ByRating: func(a, b ranks.Row) int { return cmp.Compare(b.Rating, a.Rating) },
		ranks.ByGames:  func(a, b ranks.Row) int { return cmp.Compare(b.Games, a.Games) },
		ranks.ByWins:   func(a, b ranks.Row) int { return cmp.Compare(b.Wins, a.Wins) },
		ranks.ByTrend:  func(a, b ranks.Row) int { return cmp.Compare(b.Trend, a.Trend) },
	} {
		rows := must(s.Board(ranks.BoardQuery{Sort: by})).Rows
		if !slices.IsSortedFunc(rows, compare) || len(rows) != len(ranked) {
			t.Errorf("order %d is not sorted, or not whole", by)
		}
		equal(t, "the rank shown in another order", rows[7], ranked[rows[7].Rank-1])
		slices.Reverse(rows)
		equal(t, "a page from the end", must(s.Board(ranks.BoardQuery{Sort: by, Reverse: true, Page: ranks.Page{Offset: 20, Limit: 5}})).Rows, rows[20:25])
	}
	equal(t, "everyone at once", must(s.Board(ranks.BoardQuery{Everyone: true})).Rows, all)
	equal(t, "past the end", must(s.Board(ranks.BoardQuery{Page: ranks.Page{Offset: 1 << 30, Limit: 5}})).Rows, []ranks.Row{})

	names := map[ranks.PlayerID][]string{}
	for _, row := range all {
		names[row.ID] = append(must(s.Player(row.ID)).FormerNames, row.Name)
	}
	for _, text := range []string{"o", "]", "Fen", "orhex", "x\nb", "nobody at all", all[800].Name, all[3].Name[1:], strings.Repeat("or", 400)} {
		want := slices.DeleteFunc(slices.Clone(all), func(row ranks.Row) bool {
			return !slices.ContainsFunc(names[row.ID], func(n string) bool { return strings.Contains(identity.SearchForm(n), identity.SearchForm(text)) })
		})
		equal(t, "search for "+text, brief(must(s.Board(ranks.BoardQuery{Search: text})).Rows), brief(want))
	}
	if broad := must(s.Board(ranks.BoardQuery{Search: "l", Page: ranks.Page{Limit: 5}})); !broad.More || broad.Total != ranks.MaxFound {
		t.Errorf("a broad search counted %d, and more is %v", broad.Total, broad.More)
	}
}

func TestProfileAndMatches(t *testing.T) {
	lost, melee := ctf(1, "b:Bob:9 c:Cy:9", "a:Ann:10"), ctf(2, "a:Ann:30 b:Bob:5 c:Cy:4", "")
	lost.Map, melee.GameType, melee.TeamGame, melee.Winner = "CTF-Maul", "DM", false, balancer.NoTeam
	s := storeOf(t, rankAtOnce, ctf(0, "a:Ann:20 b:Bob:5", "c:Cy:3"), lost, melee)
	ann, bob, cy := idOf(s, "a"), idOf(s, "b"), idOf(s, "c")
	p := must(s.Player(ann))
	equal(t, "wins and losses", [2]int{p.Wins, p.Losses}, [2]int{2, 1})
	equal(t, "by game type", fmt.Sprint(p.ByGameType), "[{CTF 2 1 30 15 1 0 15 WL} {DM 1 1 30 30 0 0 30 W}]")
	equal(t, "by map", fmt.Sprint(p.ByMap), "[{CTF-Face 2 2 50 25 0 0 25 WW} {CTF-Maul 1 0 10 10 1 0 10 L}]")
	equal(t, "mates", p.Mates, []ranks.Companion{{ID: bob, Name: "Bob", Games: 1, Wins: 1}})
	equal(t, "rivals", p.Rivals, []ranks.Companion{{ID: cy, Name: "Cy", Games: 3, Wins: 2, Losses: 1}, {ID: bob, Name: "Bob", Games: 2, Wins: 1, Losses: 1}})
	equal(t, "history", p.History[1:], []ranks.HistoryPoint{{Time: lost.Start, Skill: 15, Rating: p.History[1].Rating}, {Time: melee.Start, Skill: 20, Rating: p.Rating}})
	equal(t, "trend", math.Round(10*p.Trend), math.Round(10*(p.Rating-p.History[0].Rating)))

	games := must(s.Matches(ranks.MatchQuery{Player: ann, GameType: "CTF", Page: ranks.Page{Offset: 1}}))
	first := must(s.Match(games.Rows[0].ID))
	equal(t, "her older CTF game", *games.Rows[0].Part, ranks.Part{Team: balancer.Red, Score: 20, Won: true, RatingChange: first.Players[0].RatingChange})
	if line := first.Players[0]; line.ID != ann || line.RatingChange <= 0 || first.Best != "Ann" || games.Total != 2 {
		t.Errorf("first match: %+v of %d", first, games.Total)
	}
	if must(s.Match(melee.ID)).RedChance != nil {
		t.Error("a free-for-all has a chance for red")
	}
	notFound(t, "a match never played", failure(s.Match(99)))
}

func TestTheChanceShownIsTheOneGivenBeforehand(t *testing.T) {
	s := storeOf(t, rankAtOnce, ctf(0, "a:Ann:40", "b:Bob:5"), ctf(1, "a:Ann:40", "b:Bob:5"))
	next := ctf(2, "b:Bob:50", "a:Ann:0")
	before := estimates(must(s.Lookup([]ranks.Who{{Key: "b"}, {Key: "a"}}, "CTF", next.Start)))
	want := must(s.Model()).Chance("CTF", before[:1], before[1:])
	must(s.Add(next))
	if got := *must(s.Match(next.ID)).RedChance; got >= 0.5 || got < want-1e-4 || got > want+1e-4 {
		t.Errorf("red's chance is %v, and was %v beforehand", got, want)
	}
}

func TestClans(t *testing.T) {
	opts := rankAtOnce
	opts.Clans = []ranks.ClanRule{{Tag: "[pbg]", Name: "Pitiful Bots", Members: []string{"DEE"}}}
	const sws, pbg = "a:[SWS]Ann:30 b:Bob{sws}:20", "c:-=PBG=-Cy:10 d:Dee:6 e:[Solo]Eve:1"
	draw := ctf(2, sws, pbg)
	draw.Winner = balancer.NoTeam
	s := storeOf(t, opts, ctf(0, sws, pbg), ctf(1, sws, pbg), draw, ctf(3, sws+" f:Fay:1 g:Gus:1", pbg))
	var got []string
	for _, c := range must(s.SearchClans("", ranks.Page{})).Rows {
		got = append(got, fmt.Sprint(c.Rank, " ", c.Tag, " ", c.Name, " ", c.Members, c.Skill, c.Record))
	}
	equal(t, "clans", got, []string{"1 SWS SWS 2 25 {2 0 1}", "2 pbg Pitiful Bots 2 8 {0 2 1}"})
	clan := must(s.Clan("sws", ranks.Page{Offset: 1}))
	equal(t, "members", brief(clan.Players), []string{"2 Bob{sws} 4 80"})
	equal(t, "record", clan.Versus, []ranks.Versus{{Tag: "pbg", Name: "Pitiful Bots", Record: ranks.Record{Wins: 2, Draws: 1}}})
	notFound(t, "a clan of one", failure(s.Clan("Solo", ranks.Page{})))

	must(s.Add(ctf(4, "b:Bob:20", "d:Deedee:6")))
	notFound(t, "a clan that its second member left", failure(s.Clan("SWS", ranks.Page{})))
	equal(t, "a configured member after a rename", must(s.Player(idOf(s, "d"))).Clan, "pbg")
}

func TestFairness(t *testing.T) {
	const strong, weak = "a:Ann:40", "b:Bob:5"
	upset, cut := ctf(25, weak, strong), ctf(26, strong, weak)
	upset.TeamScores, cut.PlayedOut = [2]float64{3, 2}, false
	s := storeOf(t, rankAtOnce, ctf(0, strong, weak), ctf(24, strong, weak), upset, cut, ctf(27, strong, ""))
	f := must(s.Fairness("CTF"))
	equal(t, "overall", f.Overall, ranks.FairnessFigures{Matches: 3, Close: 1, MeanMargin: 0.5556, Decided: 2, FavouriteWon: 1, MeanChance: f.Overall.MeanChance})
	equal(t, "second day", f.Periods[1].Start, time.Date(2026, 3, 3, 0, 0, 0, 0, time.UTC))
	binned := 0
	for _, bin := range f.Calibration {
		if binned += bin.Matches; bin.Matches > 0 && (bin.MeanChance < bin.From || bin.MeanChance > bin.To) {
			t.Errorf("bin %+v", bin)
		}
	}
	equal(t, "matches in bins", binned, 2)

	for days, want := range map[int]string{100: "week Monday", 600: "month 1"} {
		community := rankstest.Community{Players: 8, Matches: 200, Span: time.Duration(days) * 24 * time.Hour}
		f := must(rankstest.Open(t, community).Fairness(""))
		if start := f.Periods[1].Start; want != fmt.Sprint(f.Step, " ", start.Weekday()) && want != fmt.Sprint(f.Step, " ", start.Day()) {
			t.Errorf("%d days go by %s from %v", days, f.Step, start)
		}
	}
}

func TestLatestReadsAnyNumberInOrder(t *testing.T) {
	s := rankstest.Open(t, rankstest.Community{Players: 40, Matches: 512, Span: time.Minute}) // many start in one second
	rows := must(s.Matches(ranks.MatchQuery{})).Rows
	for n, want := range map[int]int{0: 512, 1: 1, 256: 256, 257: 257, 600: 512} {
		boards := must(s.Latest(n))
		equal(t, "count", len(boards), want)
		for i, b := range boards {
			equal(t, "match", b.ID, rows[i].ID)
		}
	}
}

func TestWhoHasWon(t *testing.T) {
	helped, drawn, survivor, tied := ctf(0, "a:Ann:1", "b:Bob:1 c:Cy:0"), ctf(1, "a:Ann:1", "b:Bob:1"), ctf(2, "a:Ann:9 b:Bob:2 c:Cy:1", ""), ctf(3, "a:Ann:5 b:Bob:5 c:Cy:1", "")
	helped.Players[2].Helped, survivor.Players[2].Winner = true, true
	drawn.Winner, survivor.TeamGame, tied.TeamGame = balancer.NoTeam, false, false
	s := storeOf(t, rankAtOnce, helped, drawn, survivor, tied)
	for key, form := range map[string]string{"a": "WDLD", "b": "LDLD", "c": "WWL"} {
		equal(t, "form of "+key, must(s.Player(idOf(s, key))).ByMap[0].Form, form)
	}
	ann := must(s.Player(idOf(s, "a")))
	equal(t, "Ann's record", [3]int{ann.Wins, ann.Losses, ann.Draws}, [3]int{1, 1, 2})
	equal(t, "against Bob, whom she outscored once", ann.Rivals[0], ranks.Companion{ID: idOf(s, "b"), Name: "Bob", Games: 4, Wins: 2})
	equal(t, "the winner", must(s.Match(survivor.ID)).WinnerName, "Cy")
	if change := must(s.Match(helped.ID)).Players[2].RatingChange; change < 0 {
		t.Errorf("helping changed the rating by %v", change)
	}
}

func TestFindingNames(t *testing.T) {
	s := storeOf(t, rankAtOnce, ctf(0, "z:Zoë:5 m:[UDMG]Marrow:4 q:[FLAK]Quasar:3", "a:[A]Jo:2 b:[B]Jo:1 o:Old_Name:0"), ctf(1, "o:New:0", ""))
	for text, want := range map[string]string{"zoe": "Zoë ", "[udmg] marrow": "[UDMG]Marrow ", "old name": "New Old_Name", "e": "Zoë "} {
		row := must(s.Board(ranks.BoardQuery{Search: text})).Rows[0]
		equal(t, "search for "+text, row.Name+" "+row.FormerName, want)
	}
	equal(t, "without the tag", standing(s, ranks.Who{Name: "quasar"}).Name, "[FLAK]Quasar")
	equal(t, "where two have it with a tag", standing(s, ranks.Who{Name: "Jo"}).Known, false)
}

func TestAClansRecordStaysAsItWasPlayed(t *testing.T) {
	const rr, sws = "a:=R&R=Jo:30 b:=R&R=Al:10", "c:[SWS]Cy:10 d:[SWS]Dee:6"
	s := storeOf(t, ranks.Options{Rules: &ranks.Rules{RankMinGames: 2}}, ctf(0, rr, sws), ctf(1, sws, "e:[X]E:1 f:[X]F:1"), ctf(2, "a:=R&R=Jo:30", "c:Cy:1"))
	ok(s.Hide(idOf(s, "d")))
	clan := must(s.Clan("r&r", ranks.Page{}))
	equal(t, "record", clan.Versus, []ranks.Versus{{Tag: "SWS", Name: "SWS", Gone: true, Record: ranks.Record{Wins: 1}}})
	equal(t, "the average of all members, and how many are ranked", fmt.Sprint(clan.Skill, clan.Ranked), "20 1")
	equal(t, "its matches", must(s.Matches(ranks.MatchQuery{Clan: "sws"})).Total, 2)
	equal(t, "against one clan", must(s.Matches(ranks.MatchQuery{Clan: "[sws]", Versus: "R&R"})).Rows[0].Clans, [2]string{"R&R", "SWS"})
	equal(t, "search", must(s.SearchClans("=r& r", ranks.Page{})).Total, 1)

	ok(s.Configure(ranks.Options{Clans: []ranks.ClanRule{{Tag: "X", Members: []string{"Cy"}}}}))
	ok(s.Sync())
	equal(t, "members once one is configured", must(s.Clan("X", ranks.Page{})).Members, 3)
}
