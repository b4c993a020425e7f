package lobby

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// traffic is an endless stream of players who connect, search, and go once they have their teams.
type traffic struct {
	*Lobby
	rand     *rand.Rand
	request  func(r *rand.Rand) (rank int, request SearchRequest)
	requests int
	gaveUp   int
	done     []PlayerID
	keep     bool // players stay once they have their teams
}

func (t *traffic) sendRequest(b *testing.B) {
	t.requests++
	t.Advance(startTime.Add(time.Duration(t.requests) * 10 * time.Microsecond))
	id := PlayerID(strconv.Itoa(t.requests))
	rank, request := t.request(t.rand)
	t.Connect(Profile{Person: Person{ID: id, Name: string(id), Rank: rank}, Skills: skill(500 + 1000*t.rand.Float64())}, nil, Client{})
	if err := t.Searches.Search(id, request); err != nil {
		b.Fatal(err)
	}
	t.done = t.done[:0]
	if t.keep {
		t.Drain()
		return
	}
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
}

// giveUp has those who have waited longest leave, until no more than limit wait.
func (t *traffic) giveUp(limit int) {
	for t.online > limit {
		t.gaveUp++
		if id := PlayerID(strconv.Itoa(t.gaveUp)); t.Cancel(id) == nil {
			t.Disconnect(id)
		}
	}
}

// mixedRequest wants 2 to 10 players, within 10, 100, 1,000 or 100,000 ranks of its own, or of any rank.
// A range is lopsided, and one in ten lies wholly above the player.
func mixedRequest(r *rand.Rand) (int, SearchRequest) {
	rank := 1 + r.IntN(500_000)
	request := SearchRequest{Min: 2 + 2*r.IntN(3), Timeout: time.Duration(r.IntN(2000)) * time.Millisecond}
	request.Max = request.Min + 2*r.IntN(3)
	if reach := []int{10, 100, 100, 1000, 1000, 100_000, 0}[r.IntN(7)]; reach > 0 {
		request.RankMin, request.RankMax = max(1, rank-1-r.IntN(reach)), rank+r.IntN(reach)
		if r.IntN(10) == 0 {
			request.RankMax = max(1, rank-1)
		}
	}
	return rank, request
}

// BenchmarkSearch times all that a request costs with 10,000 waiting: the connection, the search, rosters, teams and leaving.
// Those who wait either have ranges of ranks that keep them apart, or have their teams and wait for one of four busy servers.
func BenchmarkSearch(b *testing.B) {
	const waiting = 10_000
	for _, c := range []struct {
		name string
		keep bool
		wish func(*rand.Rand) (int, SearchRequest)
	}{
		{"for players", false, mixedRequest},
		{"for a server", true, func(r *rand.Rand) (int, SearchRequest) {
			least := 2 + 2*r.IntN(5)
			return 0, SearchRequest{Min: least, Max: least + 2*r.IntN(3), Timeout: time.Second}
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			t := &traffic{Lobby: New(balancer.DefaultSettings(), rand.NewPCG(1, 1)), rand: rand.New(rand.NewPCG(2, 2)), request: c.wish, keep: c.keep}
			var servers []Server
			for i := range 4 {
				servers = append(servers, Server{Name: strconv.Itoa(i), Address: "host", Watched: true, Occupants: []Occupant{human("x", 0)}})
			}
			t.Servers.Set(servers)
			for t.online < waiting {
				t.sendRequest(b)
			}
			var times []time.Duration
			for b.Loop() {
				began := time.Now()
				t.giveUp(waiting)
				t.sendRequest(b)
				times = append(times, time.Since(began))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
			b.ReportMetric(float64(t.Searches.queue.Len()), "searching")
			b.ReportMetric(float64(len(t.Servers.waiting)), "matches-waiting")
		})
	}
}
