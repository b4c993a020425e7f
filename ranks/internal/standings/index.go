package standings

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// An index holds what a Filter needs to know of each match. It takes 28 bytes a match,
// and its long lists hold no pointers for the garbage collector to follow.
type index struct {
	entries []indexEntry // by number
	byTime  []uint32
	labels  []Labels // Most are shared by many matches.
}

func (x *index) labelsOf(match uint32) *Labels { return &x.labels[x.entries[match].labels] }

type indexEntry struct {
	storage.MatchKey
	zone   int32  // the UTC offset of the start
	labels uint32 // an index into index.labels
}

func (v *View) matchIndex() *index {
	if v.indexed == nil {
		v.indexed = v.index.get(v, v.loadIndex)
	}
	return v.indexed
}

func (v *View) loadIndex(old *index, since int) *index {
	old = cmp.Or(old, new(index))
	// The old entries and labels are shared rather than copied. Only one query at a time extends the latest index; see memo.load.
	x := &index{entries: slices.Grow(old.entries, v.matches-since), labels: old.labels}
	shared, added := map[Labels]uint32{}, make([]uint32, 0, v.matches-since)
	var h matchHead
	for _, data := range v.bucket(matchesBucket).From(storage.Key32(uint32(since))) {
		v.tx.Decode(data, &h)
		labels, known := shared[h.Labels]
		if !known {
			labels = uint32(len(x.labels))
			shared[h.Labels], x.labels = labels, append(x.labels, h.Labels)
		}
		added = append(added, uint32(len(x.entries)))
		_, zone := h.start.Zone()
		x.entries = append(x.entries, indexEntry{storage.MatchKey{Start: h.start.Unix(), ID: h.id}, int32(zone), labels})
	}
	if len(x.entries) != v.matches {
		v.tx.Damaged()
	}
	byTime := func(a, b uint32) int { return x.entries[a].Compare(x.entries[b].MatchKey) }
	slices.SortFunc(added, byTime)
	x.byTime = mergeSorted(old.byTime, added, byTime)
	return x
}

// Latest returns the numbers of the n newest matches, newest first, or of all if n is zero or less.
// It does not load the index, which would be most of the work of a short-lived process.
func (v *View) Latest(n int) []uint32 {
	if n <= 0 {
		n = v.matches
	}
	var numbers []uint32
	keys := map[uint32]storage.MatchKey{}
	for number := uint32(max(v.inOrder-n, 0)); int(number) < v.matches; number++ {
		var h matchHead
		v.bucket(matchesBucket).MustLoad(storage.Key32(number), &h)
		numbers, keys[number] = append(numbers, number), storage.MatchKey{Start: h.start.Unix(), ID: h.id}
	}
	slices.SortFunc(numbers, func(a, b uint32) int { return keys[b].Compare(keys[a]) })
	return numbers[:min(len(numbers), n)]
}

// mergeSorted merges two sorted lists into a new one. It is quickest if the second is short.
func mergeSorted[T any](sorted, few []T, compare func(a, b T) int) []T {
	merged := make([]T, 0, len(sorted)+len(few))
	for _, item := range few {
		at, _ := slices.BinarySearchFunc(sorted, item, compare)
		merged, sorted = append(append(merged, sorted[:at]...), item), sorted[at:]
	}
	return append(merged, sorted...)
}

// Labels returns the labels of the match with this number. It is quicker than Match.
func (v *View) Labels(number uint32) *Labels { return v.matchIndex().labelsOf(number) }

// Start returns when the match with this number started, in Unix time. It is quicker than Match.
func (v *View) Start(number uint32) int64 { return v.matchIndex().entries[number].Start }

// startTime is like Start, but returns the time in the zone of the match's server.
func (v *View) startTime(number uint32) time.Time {
	e := &v.matchIndex().entries[number]
	return storage.TimeIn(e.Start, int(e.zone))
}

// FindMatch returns the number of the match that has this ID, or once had it.
func (v *View) FindMatch(id model.MatchID) (number uint32, found bool) {
	for id := range v.tx.IDsFrom(id) {
		if at := slices.IndexFunc(v.matchIndex().entries, func(e indexEntry) bool { return e.ID == id }); at >= 0 {
			return uint32(at), true
		}
	}
	return 0, false
}

// A Filter selects matches. An empty field stands for all.
type Filter struct {
	model.Scope
	Map          string
	Clan, Versus string // tags
}

// unixBounds returns the first second of a span, and the first after it.
func unixBounds(span model.Span) (from, to int64) {
	if span.To.IsZero() {
		return max(span.From.Unix(), 0), math.MaxInt64
	}
	return max(span.From.Unix(), 0), span.To.Unix()
}

// Select returns the numbers of the matches that f selects, in time order. The caller must not change them.
func (v *View) Select(f Filter) []uint32 {
	x := v.matchIndex()
	from, to := unixBounds(f.Span)
	within := v.Since(storage.MatchKey{Start: from})
	within = within[:len(within)-len(v.Since(storage.MatchKey{Start: max(from, to)}))]
	if f.anyLabels() {
		return within
	}
	accepts := f.matcher()
	var selected []uint32
	for _, number := range within {
		if accepts(x.labelsOf(number)) {
			selected = append(selected, number)
		}
	}
	return selected
}

func (f *Filter) anyLabels() bool { return f.GameType+f.Server+f.Map+f.Clan == "" }

// matcher returns a function that reports whether f accepts the labels of a match.
func (f *Filter) matcher() func(*Labels) bool {
	clan, versus := identity.ClanKey(f.Clan), identity.ClanKey(f.Versus)
	return func(labels *Labels) bool {
		if f.GameType != "" && f.GameType != labels.GameType || f.Server != "" && f.Server != labels.Server || f.Map != "" && f.Map != labels.Map {
			return false
		}
		if clan == "" || labels.Clans[0] == "" {
			return clan == ""
		}
		red, blue := identity.ClanKey(labels.Clans[0]), identity.ClanKey(labels.Clans[1])
		return red == clan && (versus == "" || blue == versus) || blue == clan && (versus == "" || red == versus)
	}
}

// Since returns the numbers of the matches at or after key, in time order. The caller must not change them.
func (v *View) Since(key storage.MatchKey) []uint32 {
	x := v.matchIndex()
	return x.byTime[sort.Search(len(x.byTime), func(i int) bool { return x.entries[x.byTime[i]].Compare(key) >= 0 }):]
}

// SelectGames returns those among games whose matches f selects.
func (v *View) SelectGames(games Games, f Filter) (selected Games) {
	from, to := unixBounds(f.Span)
	if f.anyLabels() && from == allTime.from && to == allTime.to {
		return games
	}
	x, accepts := v.matchIndex(), f.matcher()
	for i := range games.Len() {
		if e := &x.entries[games.Match(i)]; e.Start >= from && e.Start < to && accepts(&x.labels[e.labels]) {
			selected = selected.append(games.At(i))
		}
	}
	return selected
}
