package discord

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4"
)

const (
	// maxMatchAge is the age of the oldest match that is posted, so that a week without fairfrag brings no flood of
	// results.
	maxMatchAge = 24 * time.Hour
	// While Discord is down, a result waits for resultLifetime, and an invitation to play for invitationLifetime.
	resultLifetime     = 7 * 24 * time.Hour
	invitationLifetime = 10 * time.Minute
	// fillingGap is how long a server must have been quiet, so that a map change does not announce it again.
	fillingGap = time.Hour
	// pickupGap keeps a visitor who opens one pickup after another from flooding the channel.
	pickupGap = 30 * time.Minute
	// winnersDelay lets Sunday's last matches come in, and puts the post at Monday noon.
	winnersDelay = 12 * time.Hour
)

// state is everything that must survive a restart. Its methods decide what to post, and do no I/O.
type state struct {
	Outbox   []post               `json:"outbox"`
	LastPost int                  `json:"last_post"`
	Since    map[string]time.Time `json:"since"`     // by server: when posting was first switched on
	LastFull map[string]time.Time `json:"last_full"` // by server
	Lists    map[string]string    `json:"lists"`     // the ID of the list of who is playing, by webhookKey
	Pickup   time.Time            `json:"pickup"`    // when the last was announced
	Week     string               `json:"week"`      // the last ISO week whose winners were queued
}

func newState() state {
	return state{Since: map[string]time.Time{}, LastFull: map[string]time.Time{}, Lists: map[string]string{}}
}

// post is a message in the outbox. It names a server and not a webhook, so that it goes to the new address if that is
// corrected. Matches and winners are read from the store only when they are sent, so that a player who was hidden in
// the meantime stays hidden.
type post struct {
	Number  int           `json:"number"`
	Server  string        `json:"server"`
	Expires time.Time     `json:"expires"`
	Match   ranks.MatchID `json:"match,omitzero"`
	Week    string        `json:"week,omitempty"`
	Embed   *embed        `json:"embed,omitempty"`
	// Sending is set during a request that is expected to succeed. If fairfrag is killed then, the post counts as made.
	Sending bool `json:"sending,omitempty"`
}

// webhookKey identifies a webhook in the database without storing its secret URL.
func webhookKey(address string) string {
	sum := sha256.Sum256([]byte(address))
	return hex.EncodeToString(sum[:8])
}

func (s *state) queue(p post) {
	s.LastPost++
	p.Number = s.LastPost
	s.Outbox = append(s.Outbox, p)
}

func (s *state) removePosts(unwanted func(post) bool) {
	s.Outbox = slices.DeleteFunc(s.Outbox, unwanted)
}

func (s *state) markSending(number int, sending bool) {
	if i := slices.IndexFunc(s.Outbox, func(p post) bool { return p.Number == number }); i >= 0 {
		s.Outbox[i].Sending = sending
	}
}

func (s *state) noteStart(c Config, now time.Time) {
	for _, t := range c.Targets {
		if t.WebhookURL != "" && s.Since[t.Server].IsZero() {
			s.Since[t.Server] = now
		}
	}
}

// shouldPost is false for a match that ended before posting was switched on, or long ago.
func (s *state) shouldPost(server string, r ranks.Result, now time.Time) bool {
	// A second in the game is shorter than a real one, so end is a little late. That errs on the side of posting.
	end := r.Start.Add(time.Duration(r.Seconds * float64(time.Second)))
	return end.After(s.Since[server].Add(-time.Minute)) && now.Sub(end) < maxMatchAge
}

func (s *state) checkFilling(v ut2k4.View, c Config, now time.Time) {
	settings, quiet := c.settingsFor(v.Name), now.Sub(s.LastFull[v.Name])
	if settings.WebhookURL == "" || !settings.Filling || len(humans(v)) < settings.FillingPlayers {
		return
	}
	if quiet > fillingGap {
		s.queue(post{Server: v.Name, Expires: now.Add(invitationLifetime), Embed: new(fillingEmbed(v, c))})
	}
	if quiet > fillingGap/12 { // each change is a write to disk
		s.LastFull[v.Name] = now
	}
}

func (s *state) announcePickup(p Pickup, c Config, now time.Time) {
	if now.Sub(s.Pickup) < pickupGap {
		return
	}
	for _, t := range c.distinctWebhooks(func(s Settings) bool { return s.Pickups }) {
		s.Pickup = now
		s.queue(post{Server: t.Server, Expires: now.Add(invitationLifetime), Embed: new(pickupEmbed(p, c))})
	}
}

// checkWeek queues the winners of each week that ends while posting is on.
func (s *state) checkWeek(c Config, now time.Time) {
	year, number := now.Add(-winnersDelay).AddDate(0, 0, -7).ISOWeek()
	week := fmt.Sprintf("%d-W%02d", year, number)
	for _, t := range c.distinctWebhooks(func(s Settings) bool { return s.Winners }) {
		if s.Week != "" && week > s.Week {
			s.queue(post{Server: t.Server, Expires: now.Add(resultLifetime), Week: week})
		}
	}
	s.Week = max(s.Week, week)
}
