package pages

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// scope is the period, server and game type that a page covers.
type scope struct {
	ranks.Scope
	Request  *request.Request
	Overview ranks.Overview
	store    *ranks.Store
}

// readScope reads period, server and type. A bad one is left in r.Err, for a caller that reads more parameters.
func readScope(store *ranks.Store, r *request.Request) (scope, error) {
	overview, err := store.Overview()
	if err != nil {
		return scope{}, err
	}
	s := scope{Request: r, Overview: overview, store: store}
	s.GameType, s.Server = oneOrAll(r, "type", overview.GameTypes), oneOrAll(r, "server", overview.Servers)
	period := r.Text("period")
	if s.Span, err = store.Period(period, r.Now); errors.Is(err, ranks.ErrNotFound) {
		examples := append([]string{"all", "month", "week", "year", "2026", "2026-12", "2026-W49"}, overview.Seasons...)
		r.Refuse("period cannot be %q. Use one like these: %s.", period, strings.Join(examples, ", "))
		return s, nil
	}
	return s, err
}

// oneOrAll returns the one of choices that a parameter names, or nothing for all.
func oneOrAll(r *request.Request, name string, choices []string) string {
	if i := r.Choice(name, append([]string{"all"}, choices...)...); i > 0 {
		return choices[i-1]
	}
	return ""
}

// Narrowed is false for all matches of all time.
func (s scope) Narrowed() bool {
	return s.GameType != "" || s.Server != "" || s.Span.Kind != ranks.Ever
}

// Label names the scope, as "CTF · December 2026".
func (s scope) Label() string { return joined(s.GameType, s.Span.Label, s.Server) }

// title adds the scope to a page's title, where there is one.
func (s scope) title(page string) string {
	if !s.Narrowed() {
		return page
	}
	return joined(page, s.Label())
}

func joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// NothingPlayed says which of the filters has left no match.
func (s scope) NothingPlayed() string {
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

// RankedBy writes the figure that decides a row's rank.
func (s scope) RankedBy(row ranks.Row) string {
	if s.Overview.RankBy == ranks.RankByRating {
		return format.Whole(row.Rating)
	}
	return format.Decimal(row.Skill)
}

// Widened links to the same page without the filters.
func (s scope) Widened() string { return s.Request.With("period", "", "type", "", "server", "") }

func (s scope) Types() []request.Tab {
	return tabs(s.Request, "type", s.Overview.GameTypes, s.GameType)
}

func (s scope) Servers() []request.Tab {
	return tabs(s.Request, "server", s.Overview.Servers, s.Server)
}

// tabs link to each value of a parameter. There are none where there is nothing to choose.
func tabs(r *request.Request, name string, choices []string, current string) []request.Tab {
	if len(choices) < 2 {
		return nil
	}
	all := []request.Tab{{Label: "All", Link: r.With(name, ""), Current: current == ""}}
	for _, choice := range choices {
		all = append(all, request.Tab{Label: choice, Link: r.With(name, choice), Current: choice == current})
	}
	return all
}

// periodTab links to a period by its lasting name, so that a shared link keeps its list when the week is over.
func (s scope) periodTab(label string, span ranks.Span) request.Tab {
	return request.Tab{Label: label, Link: s.Request.With("period", span.Name), Current: span.Name == s.Span.Name}
}

// Periods are all time, those that are running, and the one shown.
func (s scope) Periods() []request.Tab {
	all := []request.Tab{{Label: "All time", Link: s.Request.With("period", ""), Current: s.Span.Kind == ranks.Ever}}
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

// tabGroup is a row of links with a heading.
type tabGroup struct {
	Label string
	Tabs  []request.Tab
}

// PastPeriods are the latest of each kind. The page of winners leads to the older ones.
func (s scope) PastPeriods() ([]tabGroup, error) {
	var groups []tabGroup
	for _, kind := range periodKinds {
		spans, err := s.store.Periods(kind.kind, s.Request.Now)
		if err != nil {
			return nil, err
		}
		group := tabGroup{Label: kind.label}
		for _, span := range spans[:min(len(spans), kind.listed)] {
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

// Played counts the matches in the scope.
func (s scope) Played() (int, error) { return s.countMatches(0) }

func (s scope) countMatches(player ranks.PlayerID) (int, error) {
	list, err := s.store.Matches(ranks.MatchQuery{Player: player, GameType: s.GameType, Server: s.Server, Span: s.Span, Page: ranks.Page{Limit: 1}})
	return list.Total, err
}
