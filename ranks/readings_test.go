package ranks_test

import (
	"errors"
	"testing"

	"github.com/fairfrag/fairfrag/ranks"
)

func TestWithdrawalVoidsWhatTheFirstReleaseCounted(t *testing.T) {
	warmUp, other := ctf(0, "a:Ann:3", "b:Bob:1"), ctf(1, "a:Ann:5", "b:Bob:1")
	s := storeOf(t, rankAtOnce, warmUp, other)
	withdraw := func(id ranks.MatchID, seconds float64) ranks.Added {
		return must(s.Add(ranks.Result{ID: id, Seconds: seconds, Reading: ranks.Reading{Withdrawn: true}}))
	}
	games := func() int {
		ok(s.Sync())
		return must(s.Top(1))[0].Games
	}
	equal(t, "a match that is not stored", withdraw(7, warmUp.Seconds), ranks.Added{})
	equal(t, "a part of the log", withdraw(warmUp.ID, warmUp.Seconds-1), ranks.Added{})
	equal(t, "the same log", withdraw(warmUp.ID, warmUp.Seconds), ranks.Added{Voided: 1})
	equal(t, "games", games(), 1)

	ok(s.VoidMatches([]ranks.MatchID{warmUp.ID}, false))
	equal(t, "after the admin has undone it", withdraw(warmUp.ID, warmUp.Seconds), ranks.Added{})

	withdraw(other.ID, other.Seconds)
	equal(t, "games", games(), 1)
	other.Revision = 2
	equal(t, "a reading that counts", must(s.Add(other)), ranks.Added{Replaced: 1})
	equal(t, "games", games(), 2)
	equal(t, "what a later reader counted", withdraw(other.ID, other.Seconds), ranks.Added{})
}

func TestALostServerNameDoesNotCountAMatchTwice(t *testing.T) {
	sound := ctf(0, "a:Ann:3", "b:Bob:1")
	sound.Revision = 2
	damaged := sound
	damaged.ID, damaged.Server, damaged.DamagedLines = sound.ID+1, "", []int{2}
	equal(t, "sound first", must(storeOf(t, rankAtOnce, sound).Add(damaged)), ranks.Added{Duplicate: 1})
	equal(t, "damaged first", must(storeOf(t, rankAtOnce, damaged).Add(sound)), ranks.Added{Replaced: 1})
}

// The first release gave another ID to a map that opened in the hour that summer time skips.
func TestAMatchOfTheFirstReleaseUnderAnotherIDIsNotCountedTwice(t *testing.T) {
	old, elsewhere := ctf(0, "a:Ann:3", "b:Bob:1"), ctf(0, "c:Cy:3", "d:Dee:1")
	reread := old
	reread.ID, reread.Revision = 7, 2
	elsewhere.ID, elsewhere.Revision = 8, 2 // on a second server of the same name
	equal(t, "the old one first", must(storeOf(t, rankAtOnce, old).AddEach(reread)), []ranks.Outcome{ranks.Replaced})
	equal(t, "the new one first", must(storeOf(t, rankAtOnce, reread).AddEach(old)), []ranks.Outcome{ranks.Duplicate})
	equal(t, "other players", must(storeOf(t, rankAtOnce, old).AddEach(elsewhere)), []ranks.Outcome{ranks.New})
}

func TestAMatchThatChangesItsIDKeepsItsLinkAndItsVoid(t *testing.T) {
	old := ctf(0, "a:Ann:3", "b:Bob:1")
	reread := old
	reread.ID, reread.Revision = 7, 2
	corrected := reread
	corrected.ID, corrected.Corrected = 8, true
	back := corrected
	back.ID = old.ID

	s := storeOf(t, rankAtOnce, old)
	for _, r := range []ranks.Result{reread, corrected, back} {
		must(s.Add(r))
		must(s.Match(old.ID))
		ok(s.Sync())
		equal(t, "the match behind the first ID", must(s.Match(old.ID)).ID, r.ID)
		equal(t, "the match behind the second ID", must(s.Match(reread.ID)).ID, r.ID)
	}

	s = storeOf(t, rankAtOnce, old)
	ok(s.VoidMatches([]ranks.MatchID{old.ID}, true))
	must(s.Add(reread))
	ok(s.Sync())
	equal(t, "matches while it is void", must(s.Overview()).Matches, 0)
	if err := s.VoidMatches([]ranks.MatchID{old.ID}, false); !errors.Is(err, ranks.ErrNotFound) {
		t.Errorf("unvoiding the former ID changes nothing, but gives %v", err)
	}
	ok(s.VoidMatches([]ranks.MatchID{reread.ID}, false))
	must(s.Add(back))
	ok(s.Sync())
	equal(t, "matches after it is put back and corrected", must(s.Overview()).Matches, 1)
}
