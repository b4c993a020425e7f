package lobby

import (
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// traffic is an endless stream of players who connect, search, and go once they have their teams.
type traffic struct {
	*Lobby
	rand     *rand.Rand
	wish     func(r *rand.Rand) (rank int, wish Wish)
	requests int
	matched  int
	gaveUp   int
	done     []PlayerID
}

func (t *traffic) request(b *testing.B) {
	t.requests++
	t.Advance(dawn.Add(time.Duration(t.requests) * 10 * time.Microsecond))
	id := PlayerID(strconv.Itoa(t.requests))
	rank, wish := t.wish(t.rand)
	t.Connect(Profile{Person: Person{ID: id, Name: string(id), Rank: rank}, Skill: 500 + 1000*t.rand.Float64()}, nil)
	if err := t.Search(id, wish); err != nil {
		b.Fatal(err)
	}
	t.done = t.done[:0]
	for _, n := range t.Drain().Notices {
		if _, ok := n.Message.(Started); ok {
			t.done = append(t.done, n.To...)
		}
	}
	for _, id := range t.done {
		if err := t.Cancel(id); err != nil {
			b.Fatal(err)
		}
		t.Disconnect(id)
	}
	t.matched += len(t.done)
}

// giveUp has those who have waited longest leave, until no more than limit wait.
func (t *traffic) giveUp(limit int) {
	for t.searchers.count() > limit {
		t.gaveUp++
		if id := PlayerID(strconv.Itoa(t.gaveUp)); t.Cancel(id) == nil {
			t.Disconnect(id)
		}
	}
}

// mixedWish wants 2 to 10 players, within 10, 100, 1,000 or 100,000 ranks of its own, or of any rank.
// A range is lopsided, and one in ten lies wholly above the player.
func mixedWish(r *rand.Rand) (int, Wish) {
	rank := 1 + r.IntN(5_000_000)
	wish := Wish{Least: 2 + 2*r.IntN(3), Timeout: time.Duration(r.IntN(2000)) * time.Millisecond}
	wish.Most = wish.Least + 2*r.IntN(3)
	if reach := []int{10, 100, 100, 1000, 1000, 100_000, 0}[r.IntN(7)]; reach > 0 {
		wish.RankMin, wish.RankMax = max(1, rank-1-r.IntN(reach)), rank+r.IntN(reach)
		if r.IntN(10) == 0 {
			wish.RankMax = max(1, rank-1)
		}
	}
	return rank, wish
}

// BenchmarkSearch counts all that a request costs: the connection, the search, rosters, teams and leaving. Run it with -cpu 1.
func BenchmarkSearch(b *testing.B) {
	for _, c := range []struct {
		name    string
		waiting int
		wish    func(*rand.Rand) (int, Wish)
	}{
		{"mixed ranges", 100_000, mixedWish},
		{"guests", 0, func(r *rand.Rand) (int, Wish) {
			least := 2 + 2*r.IntN(5)
			return 0, Wish{Least: least, Most: least + 2*r.IntN(3), Timeout: time.Second}
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			t := &traffic{Lobby: New(balancer.DefaultSettings(), rand.NewPCG(1, 1)), rand: rand.New(rand.NewPCG(2, 2)), wish: c.wish}
			for t.searchers.count() < c.waiting {
				if t.request(b); t.requests > 50*c.waiting {
					b.Fatalf("no more than %d wait", t.searchers.count())
				}
			}
			t.matched = 0
			fewest := t.searchers.count()
			b.ReportAllocs()
			for b.Loop() {
				t.giveUp(c.waiting + 100)
				t.request(b)
				fewest = min(fewest, t.searchers.count())
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "requests/s")
			b.ReportMetric(100*float64(t.matched)/float64(b.N), "%matched")
			b.ReportMetric(float64(fewest), "fewest-waiting")
		})
	}
}
