package pages

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

var errNoEvening = request.NotFound("Nothing was played on that evening. A match before six in the morning belongs to the day before. " +
	"The list of matches links to each evening.")

type eveningPage struct {
	ranks.Evening
	Server  string
	Servers []request.Tab
	Request *request.Request
}

func loadEvening(store *ranks.Store, r *request.Request) (eveningPage, error) {
	overview, err := store.Overview()
	p := eveningPage{Server: readFilter(r, "server", overview.Servers), Request: r}
	date := r.PathValue("date")
	if _, err := time.Parse(time.DateOnly, date); err != nil && date != "" {
		r.Reject("An evening's address ends in its date, written like 2026-12-04.")
	}
	if err = cmp.Or(err, r.Err); err != nil {
		return p, err
	}
	p.Servers = filterTabs(r, "server", overview.Servers, p.Server)
	p.Evening, err = store.Statistics().Evening(date, p.Server)
	return p, replaceNotFound(err, errNoEvening)
}

// Evening loads the page of one evening's matches, players and awards. Without a date it loads the latest evening.
func Evening(store *ranks.Store, r *request.Request) (Page, error) {
	p, err := loadEvening(store, r)
	if errors.Is(err, errNoEvening) && (p.Server != "" || r.PathValue("date") == "") {
		p.Date = r.PathValue("date") // show an empty page, which still links to the other servers
		return p, nil
	}
	return p, err
}

// EveningJSON loads one evening.
func EveningJSON(store *ranks.Store, r *request.Request) (ranks.Evening, error) {
	p, err := loadEvening(store, r)
	return p.Evening, err
}

func (p eveningPage) Head() Head {
	h := Head{Title: joinWithDots(p.Heading(), p.Server), Section: "/matches", Description: p.Summary()}
	for _, award := range p.Awards[:min(4, len(p.Awards))] {
		h.Description += fmt.Sprintf(" · %s: %s (%s)", format.AwardName(award.Kind), format.PlayerName(award.Player), format.StatValue(award.Kind, award.Value))
	}
	return h
}

func (p eveningPage) Heading() string { return cmp.Or(format.LongDate(p.Date), "Evenings") }

func (p eveningPage) Summary() string {
	return joinWithDots(p.clanWarResult(), format.Plural(p.TotalMatches, "match", "matches"), format.Plural(p.TotalPlayers, "player", "players"))
}

// clanWarResult says who won more of the evening's clan matches. It returns "" unless they were all between the same two clans.
func (p eveningPage) clanWarResult() string {
	wins := map[string]int{} // by tag
	for _, m := range p.Matches {
		if m.Clans[0] == "" || !m.PlayedOut {
			continue
		}
		for i, tag := range m.Clans {
			n := wins[tag]
			if m.Winner == balancer.TeamAt(i) {
				n++
			}
			wins[tag] = n
		}
	}
	if len(wins) != 2 || len(p.Matches) < p.TotalMatches {
		return ""
	}
	tags := slices.SortedFunc(maps.Keys(wins), func(a, b string) int { return cmp.Or(wins[b]-wins[a], cmp.Compare(a, b)) })
	verb := "beat"
	if wins[tags[0]] == wins[tags[1]] {
		verb = "drew with"
	}
	return fmt.Sprintf("%s %s %s %d:%d in maps", format.PlainName(tags[0]), verb, format.PlainName(tags[1]), wins[tags[0]], wins[tags[1]])
}

// Link returns the address of another evening on the same server.
func (p eveningPage) Link(date string) string { return p.Request.LinkTo("/evenings/" + date) }
