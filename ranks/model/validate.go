package model

import (
	"errors"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/fairfrag/fairfrag/balancer"
)

// Limits of one result, all far above real play.
const (
	maxEntries  = 1024
	maxTimeline = 4096
	maxText     = 255 // bytes in one name, key or alias
	// These keep a result within a line of an export.
	maxTotalText = 512 << 10 // bytes
	maxDetails   = 50_000    // events, spells, weapons, counts and pickups together
	maxVictims   = 1 << 18   // numbers in all of Entry.Victims
	maxScore     = 1e6
	maxSeconds   = 1e8
	maxCount     = 1e6
	maxDamage    = 1e9
)

// Package ranks exports and documents these.
var (
	ErrInvalid  = errors.New("invalid result")
	ErrNotFound = errors.New("not found")
)

// Validate returns ErrInvalid, with the reason, if a store would refuse r.
func (r *Result) Validate() error {
	if err := r.check(); err != nil {
		return fmt.Errorf("%w: match %v: %w", ErrInvalid, r.ID, err)
	}
	return nil
}

func (r *Result) check() error {
	c := checker{players: len(r.Players)}
	_, zone := r.Start.Zone()
	switch {
	case r.Start.Unix() < 0 || r.Start.Year() > 9999:
		return errors.New("start is missing, or not in the years 1970 to 9999")
	case max(zone, -zone) >= 24*60*60:
		return errors.New("start is in a time zone a day or more from UTC")
	case len(r.Players) > maxEntries:
		return fmt.Errorf("%d players, and the limit is %d", len(r.Players), maxEntries)
	case len(r.Timeline) > maxTimeline:
		return fmt.Errorf("%d points in the timeline, and the limit is %d", len(r.Timeline), maxTimeline)
	}
	c.text("server", r.Server)
	c.text("map", r.Map)
	c.text("game type", r.GameType)
	c.team("winner", r.Winner)
	c.within("seconds", 0, maxSeconds, r.Seconds, r.ClockSeconds)
	c.within("team score", -maxScore, maxScore, r.TeamScores[:]...)
	for _, p := range r.Timeline {
		c.within("timeline seconds", -maxSeconds, maxSeconds, p.Seconds)
		c.within("timeline score", -maxScore, maxScore, p.Scores[:]...)
	}
	c.extras(r)
	for i := 0; i < len(r.Players) && c.err == nil; i++ {
		if c.entry(&r.Players[i]); c.err != nil {
			return fmt.Errorf("player %d (%.40q): %w", i+1, r.Players[i].Name, c.err)
		}
	}
	return c.err
}

// A checker keeps the latest error, so that checks can follow one another without a test after each.
type checker struct {
	err                     error
	players                 int
	bytes, details, victims int
}

// extras checks the rounds, the events and the Reading.
func (c *checker) extras(r *Result) {
	c.count("rounds or revision", r.Rounds[0], r.Rounds[1], r.Revision)
	c.detail(len(r.Events) + len(r.Logged) + len(r.DamagedLines))
	for _, line := range r.DamagedLines {
		c.within("a damaged line", 0, math.MaxInt32, float64(line))
	}
	for _, stat := range r.Logged {
		c.text("a logged count", string(stat))
	}
	for _, e := range r.Events {
		c.within("an event's seconds", -maxSeconds, maxSeconds, e.Seconds)
		c.within("an event's player", NoPlayer, float64(c.players-1), float64(e.Player))
		c.team("an event's team", e.Team)
		c.text("an event's kind", string(e.Kind))
		c.text("an event's detail", e.Detail)
	}
}

func (c *checker) entry(e *Entry) {
	c.text("key", e.Key)
	c.text("alias", e.Alias)
	c.text("name", e.Name)
	c.team("team", e.Team)
	c.within("score", -maxScore, maxScore, e.Score)
	c.within("seconds", 0, maxSeconds, e.Seconds, e.TeamSeconds[0], e.TeamSeconds[1])
	c.count("kills, deaths or suicides", e.Kills, e.Deaths, e.Suicides)
	c.detail(len(e.Spells) + len(e.Weapons) + len(e.Stats) + len(e.Pickups))
	for _, s := range e.Spells {
		c.team("a spell's team", s.Team)
		c.within("a spell's start or end", -maxSeconds, maxSeconds, s.From, s.To)
		c.within("a spell's difficulty", UnknownDifficulty, 7, float64(s.Difficulty))
		c.within("a spell's score", -maxScore, maxScore, s.Score)
	}
	for _, w := range e.Weapons {
		c.text("a weapon", w.Name)
		c.text("a fire mode", w.Mode)
		c.count("a weapon's kills, deaths, shots or hits", w.Kills, w.Deaths, w.Shots, w.Hits)
		c.within("a weapon's damage", 0, maxDamage, float64(w.Damage))
	}
	for stat, n := range e.Stats {
		c.text("a count's name", string(stat))
		c.count("a count", n)
	}
	for name, n := range e.Pickups {
		c.text("a pickup", name)
		c.count("a count of pickups", n)
	}
	c.count("kills of one victim", e.Victims...)
	if c.victims += len(e.Victims); len(e.Victims) != 0 && len(e.Victims) != c.players {
		c.err = fmt.Errorf("victims has %d numbers for %d players", len(e.Victims), c.players)
	} else if c.victims > maxVictims {
		c.err = fmt.Errorf("victims pass the limit of %d numbers in all", maxVictims)
	}
}

func (c *checker) detail(n int) {
	if c.details += n; c.details > maxDetails {
		c.err = fmt.Errorf("events, spells, weapons, counts and pickups pass the limit of %d in all", maxDetails)
	}
}

func (c *checker) count(what string, values ...int) {
	for _, n := range values {
		if n < 0 || n > maxCount {
			c.within(what, 0, maxCount, float64(n))
		}
	}
}

// ValidateLink returns an error if alias cannot be linked to key.
func ValidateLink(alias, key string) error {
	if alias == "" || key == "" {
		return errors.New("a link needs both an alias and a key")
	}
	var c checker
	c.text("alias", alias)
	c.text("key", key)
	return c.err
}

// ValidateRating returns an error if a player cannot be given this rating to start from.
func ValidateRating(rating float64) error {
	var c checker
	c.within("the rating", 100, 5000, rating)
	return c.err
}

// text checks a string. Its errors never quote it, since it may be a key.
func (c *checker) text(what, s string) {
	c.bytes += len(s)
	switch {
	case len(s) > maxText:
		c.err = fmt.Errorf("%s has %d bytes, and the limit is %d", what, len(s), maxText)
	case !utf8.ValidString(s):
		c.err = fmt.Errorf("%s is not UTF-8", what)
	case c.bytes > maxTotalText:
		c.err = fmt.Errorf("names and keys pass the limit of %d bytes in all", maxTotalText)
	}
}

func (c *checker) team(what string, t balancer.Team) {
	if t < balancer.NoTeam || t > balancer.Blue {
		c.err = fmt.Errorf("%s is %d, which is no side", what, t)
	}
}

func (c *checker) within(what string, low, high float64, values ...float64) {
	for _, v := range values {
		// Sums of fractions may miss a bound by less than the store keeps.
		if math.IsNaN(v) || v < low-0.0004 || v > high {
			c.err = fmt.Errorf("%s is %v, outside %.0f to %.0f", what, v, low, high)
		}
	}
}
