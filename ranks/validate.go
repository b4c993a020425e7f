package ranks

import (
	"errors"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/fairfrag/fairfrag/balancer"
)

// Limits of one result, all far above real play.
const (
	maxEntries   = 1024
	maxTimeline  = 4096
	maxText      = 255       // bytes in one name, key or alias
	maxTotalText = 128 << 10 // bytes in all of them, so that the result fits a line of an export
	maxScore     = 1e6
	maxSeconds   = 1e8
	maxCount     = 1e6
)

// Validate says, with ErrInvalid, why Add would refuse r.
func (r *Result) Validate() error {
	if err := r.fault(); err != nil {
		return fmt.Errorf("%w: match %v: %w", ErrInvalid, r.ID, err)
	}
	return nil
}

func (r *Result) fault() error {
	var c checker
	_, zone := r.Start.Zone()
	switch {
	case r.Start.Unix() < 0 || r.Start.Year() > 9999:
		return errors.New("start is missing, or not in the years 1970 to 9999")
	case zone <= -secondsPerDay || zone >= secondsPerDay:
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
	c.within("seconds", 0, maxSeconds, r.Seconds)
	c.within("team score", -maxScore, maxScore, r.TeamScores[:]...)
	for _, p := range r.Timeline {
		c.within("timeline seconds", -maxSeconds, maxSeconds, p.Seconds)
		c.within("timeline score", -maxScore, maxScore, p.Scores[:]...)
	}
	for i := 0; i < len(r.Players) && c.err == nil; i++ {
		if c.entry(&r.Players[i]); c.err != nil {
			return fmt.Errorf("player %d (%.40q): %w", i+1, r.Players[i].Name, c.err)
		}
	}
	return c.err
}

// A checker remembers a fault, so that checks read as a list.
type checker struct {
	err   error
	bytes int
}

func (c *checker) entry(e *Entry) {
	c.text("key", e.Key)
	c.text("alias", e.Alias)
	c.text("name", e.Name)
	c.team("team", e.Team)
	c.within("score", -maxScore, maxScore, e.Score)
	c.within("seconds", 0, maxSeconds, e.Seconds, e.TeamSeconds[0], e.TeamSeconds[1])
	c.within("kills, deaths or suicides", 0, maxCount, float64(e.Kills), float64(e.Deaths), float64(e.Suicides))
}

// text never quotes the value, which may be a key.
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
