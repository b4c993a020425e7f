package pages

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// A scope is the period, server and game type that a page covers.
type scope struct {
	ranks.Scope
	Request  *request.Request
	Overview ranks.Overview
	store    *ranks.Store
}

// readScope reads the parameters period, server and type. It fails if one of them, or any that was read earlier, is bad.
func readScope(store *ranks.Store, r *request.Request) (scope, error) {
	overview, err := store.Overview()
	if err != nil {
		return scope{}, err
	}
	s := scope{Request: r, Overview: overview, store: store}
	s.GameType, s.Server = readFilter(r, "type", overview.GameTypes), readFilter(r, "server", overview.Servers)
	period := r.Text("period")
	if s.Span, err = store.Period(period, r.Now); errors.Is(err, ranks.ErrNotFound) {
		examples := append([]string{"all", "month", "week", "year", "2026", "2026-12", "2026-W49"}, overview.Seasons...)
		r.Reject("period cannot be %q. Use one like these: %s.", period, strings.Join(examples, ", "))
	}
	return s, cmp.Or(r.Err, err)
}

// readFilter returns the choice that a parameter names, or "" if it is missing or is "all".
func readFilter(r *request.Request, name string, choices []string) string {
	if i := r.Choice(name, append([]string{"all"}, choices...)...); i > 0 {
		return choices[i-1]
	}
	return ""
}

// Filtered reports whether the scope is less than all matches of all time.
func (s scope) Filtered() bool {
	return s.GameType != "" || s.Server != "" || s.Span.Kind != ranks.Ever
}

// Label names the scope, such as "CTF · December 2026".
func (s scope) Label() string { return joinWithDots(s.GameType, s.Span.Label, s.Server) }

// title returns a page's title, followed by the scope's label if it is filtered.
func (s scope) title(page string) string {
	if !s.Filtered() {
		return page
	}
	return joinWithDots(page, s.Label())
}

// joinWithDots joins the parts that are not empty.
func joinWithDots(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// NoMatchesText says that no match fits the scope, and names its filters.
func (s scope) NoMatchesText() string {
	text := "Nobody has played"
	if s.GameType != "" {
		text += " " + s.GameType
	}
	if s.Server != "" {
		text += " on " + s.Server
	}
	if s.Span.Kind != ranks.Ever {
		text += " in this period"
	}
	return text + "."
}

// RankingFigure writes the figure that decides a row's rank.
func (s scope) RankingFigure(row ranks.Row) string {
	if s.Overview.RankBy == ranks.RankByRating {
		return format.Whole(row.Rating)
	}
	return format.Decimal(row.Skill)
}

// UnfilteredLink returns the address of the same page without the filters.
func (s scope) UnfilteredLink() string { return s.Request.Link("period", "", "type", "", "server", "") }

func (s scope) Types() []request.Tab {
	return filterTabs(s.Request, "type", s.Overview.GameTypes, s.GameType)
}

func (s scope) Servers() []request.Tab {
	return filterTabs(s.Request, "server", s.Overview.Servers, s.Server)
}

// filterTabs returns a tab for each value of a parameter, or nil if there is nothing to choose between.
func filterTabs(r *request.Request, name string, choices []string, current string) []request.Tab {
	if len(choices) < 2 {
		return nil
	}
	all := []request.Tab{{Label: "All", Link: r.Link(name, ""), Current: current == ""}}
	for _, choice := range choices {
		all = append(all, request.Tab{Label: choice, Link: r.Link(name, choice), Current: choice == current})
	}
	return all
}

// periodTab links to a period by a name such as 2026-W49, so that a shared link shows the same list when the week is over.
func (s scope) periodTab(label string, span ranks.Span) request.Tab {
	return request.Tab{Label: label, Link: s.Request.Link("period", span.Name), Current: span.Name == s.Span.Name}
}

// Periods returns tabs for all time, for the current season, month and week, and for the period that is shown.
func (s scope) Periods() []request.Tab {
	all := []request.Tab{{Label: "All time", Link: s.Request.Link("period", ""), Current: s.Span.Kind == ranks.Ever}}
	for _, name := range []string{"season", "month", "week"} {
		if span, err := s.store.Period(name, s.Request.Now); err == nil { // there may be no season
			all = append(all, s.periodTab("This "+name, span))
		}
	}
	if !slices.ContainsFunc(all, func(tab request.Tab) bool { return tab.Current }) {
		all = append(all, s.periodTab(s.Span.Label, s.Span))
	}
	return all
}

// A tabGroup is a row of links with a heading.
type tabGroup struct {
	Label string
	Tabs  []request.Tab
}

// PastPeriods returns tabs for the latest periods of each kind. The page of winners links to older ones.
func (s scope) PastPeriods() ([]tabGroup, error) {
	var groups []tabGroup
	for _, kind := range periodKinds {
		spans, err := s.store.Periods(kind.kind, s.Request.Now, kind.listed)
		if err != nil {
			return nil, err
		}
		group := tabGroup{Label: kind.label}
		for _, span := range spans {
			group.Tabs = append(group.Tabs, s.periodTab(shortLabel(span), span))
		}
		if group.Tabs != nil {
			groups = append(groups, group)
		}
	}
	return groups, nil
}

func shortLabel(span ranks.Span) string {
	switch span.Kind {
	case ranks.Week:
		_, week := span.From.ISOWeek()
		return strconv.Itoa(week) + span.From.Format(" (2 Jan)")
	case ranks.Month:
		return span.From.Format("Jan 2006")
	}
	return span.Label
}

// MatchCount returns the number of matches in the scope.
func (s scope) MatchCount() (int, error) { return s.countMatches(0) }

// countMatches returns the number of a player's matches in the scope, or of all matches if player is 0.
func (s scope) countMatches(player ranks.PlayerID) (int, error) {
	list, err := s.store.Matches(ranks.MatchQuery{Player: player, GameType: s.GameType, Server: s.Server, Span: s.Span, Page: ranks.Page{Limit: 1}})
	return list.Total, err
}
