package pages

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

var errNoEvening = request.NotFound("Nothing was played on that evening. Under Matches, you can go to the nearest date with play.")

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
	return joinWithDots(format.Plural(p.TotalMatches, "match", "matches"), format.Plural(p.TotalPlayers, "player", "players"))
}

// Link returns the address of another evening on the same server.
func (p eveningPage) Link(date string) string { return p.Request.LinkTo("/evenings/" + date) }
