package ranks_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/fairfrag/fairfrag/ranks"
)

func TestAPlayerIsTheirKeyUnderTheirLatestName(t *testing.T) {
	s := storeOf(t, rankAtOnce, ctf(0, "a:Player:1", "b::1"), ctf(1, "a:Ann:1", ""))
	id := idOf(s, "a")
	must(s.Add(ctf(2, "a:Annie:1", ""), ctf(3, "a:Player:1", ""), ctf(4, "a::1", "")))
	equal(t, "top", brief(must(s.Top(0))), []string{"1 Annie 5 5", "2 Player 1 1"})
	equal(t, "former names", must(s.Player(id)).FormerNames, []string{"Ann"})
	equal(t, "name in a match that gave none", must(s.Match(5)).Players[0].Name, "Annie")
}

func TestTwoPeopleOnOneKey(t *testing.T) {
	s := storeOf(t, rankAtOnce, ctf(0, "k:Zed:10", ""), ctf(1, "k:Zoe:10", ""))
	before := idOf(s, "k")
	must(s.Add(ctf(2, "k:Bob:1", "k:Zoe:10"), ctf(3, "k:BOB:1", ""), ctf(4, "k:Zed:10", "")))
	equal(t, "top", brief(must(s.Top(0))), []string{"1 Zed 4 40", "2 BOB 2 2"})
	equal(t, "the first one's ID", standing(s, ranks.Who{Key: "k", Name: "zoe"}).ID, before)
	equal(t, "the second one's games", standing(s, ranks.Who{Key: "k", Name: "Bob"}).Games, 2)
	equal(t, "a new name is the owner's", standing(s, ranks.Who{Key: "k", Name: "Cy"}).ID, before)

	ok(s.Hide(before))
	must(s.Add(ctf(5, "k:Cy:10", ""), ctf(6, "k:Cy:10", "k:Robert:1")))
	equal(t, "after both have renamed", brief(must(s.Top(0))), []string{"1 Robert 3 3"})
	must(s.Add(ctf(7, "k:Cy:10 k:Third:7", "k:Robert:1")))
	equal(t, "with three at once", brief(must(s.Top(0))), []string{"1 Third 1 7", "2 Robert 4 4"})
}

func TestPeopleWithoutKeysGoByName(t *testing.T) {
	s := storeOf(t, rankAtOnce, ctf(0, ":Ann:3", ""), ctf(1, ":Bob:2", ""), ctf(2, ":Ann:3", ""))
	equal(t, "top", brief(must(s.Top(0))), []string{"1 Ann 2 6", "2 Bob 1 2"})
}

func TestLookupLetsNobodyTakeOverARank(t *testing.T) {
	s := storeOf(t, rankAtOnce,
		ctf(0, "a:Ann:30:ga b:Bob:20", "c:Cy:10 p:Player:1"), ctf(1, "a:Ann:30:ga", ""), ctf(2, "thief:ann:0", ""))
	ok(s.Link("gc", "c"))
	for who, want := range map[ranks.Who]string{
		{Key: "a", Name: "Bob"}:       "Ann 30 verified",
		{Key: "new", Name: "Ann"}:     "Ann 10 verified new",
		{Key: "new", Alias: "ga"}:     " 10 verified new",
		{Alias: "ga", Name: "Bob"}:    "Ann 30 verified",
		{Alias: "gc", Name: "Ann"}:    "Cy 10 verified",
		{Alias: "other", Name: "Ann"}: "Ann 10 new",
		{Alias: "other", Name: "Cy"}:  "Cy 10 new",
		{Alias: "other", Name: "Bob"}: "Bob 20",
		{Name: "ANN"}:                 "Ann 30",
		{Name: "Player"}:              "Player 10 new",
		{ID: idOf(s, "b")}:            "Bob 20 verified",
		{}:                            " 10 new",
	} {
		found := standing(s, who)
		got := fmt.Sprint(found.Name, " ", found.Skill)
		if found.Verified {
			got += " verified"
		}
		if !found.Known {
			got += " new"
		}
		equal(t, fmt.Sprintf("%+v", who), got, want)
	}

	version := s.Version()
	ok(s.Link("gc", "c"))
	equal(t, "version after a link that was known", s.Version(), version)
	ok(s.Link("gc", "b"))
	equal(t, "after a new link", standing(s, ranks.Who{Alias: "gc"}).Name, "Bob")
	equal(t, "the key that lost its alias", standing(s, ranks.Who{Alias: "other", Name: "Cy"}).Known, true)
}

func TestMergeAndUnmerge(t *testing.T) {
	s := storeOf(t, rankAtOnce, ctf(0, "old:Ann:10", "b:Bob:1"), ctf(1, "old:Ann:4 new:Annie:6", "b:Bob:1"), ctf(2, "new:Annie:10", "b:Bob:1"))
	apart, old, fresh := everything(s, monday), idOf(s, "old"), idOf(s, "new")
	ok(s.Merge(fresh, old))
	ok(s.Merge(old, fresh))
	equal(t, "merged", brief(must(s.Top(0))), []string{"1 Annie 3 30", "2 Bob 3 3"})
	equal(t, "where the ID that went leads", must(s.Player(fresh)).ID, old)
	equal(t, "the new key's ID", idOf(s, "new"), old)
	equal(t, "found by a former name", must(s.Find("ann"))[0].Merged, []ranks.PlayerID{fresh})

	equal(t, "freed", must(s.Unmerge(old)), []ranks.PlayerID{fresh})
	sameAnswers(t, "unmerged", everything(s, monday), apart)
	notFound(t, "unmerging twice", failure(s.Unmerge(fresh)))
	notFound(t, "merging a stranger", s.Merge(1, old))
}

func TestHideAndShow(t *testing.T) {
	s := storeOf(t, rankAtOnce, ctf(0, "a:[X]Secret:30 b:[X]Bob:20", "c:[X]Cy:10"), ctf(1, "a2:Private:30", "c:[X]Cy:10"))
	id := idOf(s, "a")
	ok(s.Merge(idOf(s, "a2"), id))
	shown := everything(s, monday)
	ok(s.Hide(id))
	for query, answer := range everything(s, monday) {
		if _, private := answer.([]any); !private {
			for _, secret := range []string{"Secret", "Private", id.String()} {
				if bytes.Contains(must(json.Marshal(answer)), []byte(secret)) {
					t.Errorf("%s shows %s", query, secret)
				}
			}
		}
	}
	equal(t, "top", brief(must(s.Top(0))), []string{"1 [X]Bob 1 20", "2 [X]Cy 2 20"})
	equal(t, "search", must(s.Board(ranks.BoardQuery{Search: "secret"})).Total, 0)
	notFound(t, "profile", failure(s.Player(id)))
	notFound(t, "matches", failure(s.Matches(ranks.MatchQuery{Player: id})))
	if found := standing(s, ranks.Who{Key: "a"}); !found.Hidden || found.Skill != 30 || found.Rank != 0 {
		t.Errorf("for balancing: %+v", found)
	}
	ok(s.Show(id))
	sameAnswers(t, "shown again", everything(s, monday), shown)

	ok(s.Hide(id))
	must(s.Unmerge(id))
	equal(t, "players after unmerging someone hidden", must(s.Overview()).Players, 2)
}
