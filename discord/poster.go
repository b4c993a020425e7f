package discord

import (
	"context"
	"errors"
	"net/http"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4"
)

const (
	pollEvery = time.Second
	editEvery = 10 * time.Second
)

// Options configure a Poster.
type Options struct {
	Config    Config
	Store     *ranks.Store        // gives the matches, and keeps what is still to be posted
	Views     func() []ut2k4.View // of the servers that can be seen live
	Transport http.RoundTripper   // nil for the default
	Log       zerolog.Logger
}

// Poster posts to Discord. Only Run makes requests, so no other method waits for Discord.
type Poster struct {
	opts   Options
	config atomic.Pointer[Config]
	pickup atomic.Pointer[Pickup]
	state  *savedState

	channels map[string]*channel // by webhook URL; only Run uses them
}

// channel is a webhook together with the list of who is playing that was last sent to it.
type channel struct {
	*webhook
	list     embed
	listedAt time.Time
	noEdits  bool // the webhook gave no message ID, so the list cannot be edited
}

// New loads the saved outbox and returns a Poster. Call Run to start posting.
func New(opts Options) (*Poster, error) {
	saved, err := loadState(opts.Store.Bucket("discord"), opts.Log)
	if err != nil {
		return nil, err
	}
	p := &Poster{opts: opts, state: saved, channels: map[string]*channel{}}
	p.Configure(opts.Config)
	return p, nil
}

// Configure replaces the settings.
func (p *Poster) Configure(c Config) {
	if c.On() {
		p.state.update(func(s *state) { s.noteStart(c, time.Now()) })
	}
	p.config.Store(&c)
}

// MatchStored queues a post for a match that has just been read from the named server's log. Old matches are ignored.
func (p *Poster) MatchStored(server string, r ranks.Result) {
	if settings := p.config.Load().settingsFor(server); settings.WebhookURL == "" || !settings.Matches {
		return
	}
	if now := time.Now(); now.Sub(r.Start) < 2*maxMatchAge { // skips the state update for each match of a large import
		p.state.update(func(s *state) {
			if s.shouldPost(server, r, now) {
				s.queue(post{Server: server, Expires: now.Add(resultLifetime), Match: r.ID})
			}
		})
	}
}

// PickupOpened announces a pickup, unless one was announced lately. It never blocks.
func (p *Poster) PickupOpened(pickup Pickup) { p.pickup.Store(&pickup) }

// Run posts until ctx is done.
func (p *Poster) Run(ctx context.Context) {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			p.poll(ctx)
		case <-ctx.Done():
			for _, ch := range p.channels {
				p.pauseList(ctx, ch)
			}
			return
		}
	}
}

func (p *Poster) poll(ctx context.Context) {
	c, pickup, now := *p.config.Load(), p.pickup.Swap(nil), time.Now()
	p.syncChannels(ctx, c)
	if !c.On() {
		return
	}
	views := p.opts.Views()
	var outbox []post
	p.state.update(func(s *state) {
		s.removePosts(func(p post) bool { return now.After(p.Expires) })
		s.checkWeek(c, now)
		for _, v := range views {
			s.checkFilling(v, c, now)
		}
		if pickup != nil {
			s.announcePickup(*pickup, c, now)
		}
		outbox = slices.Clone(s.Outbox)
	})
	for address, ch := range p.channels {
		for _, next := range outbox {
			if c.settingsFor(next.Server).WebhookURL == address && !p.deliver(ctx, ch, next, c) {
				break
			}
		}
		listed := slices.DeleteFunc(slices.Clone(views), func(v ut2k4.View) bool {
			settings := c.settingsFor(v.Name)
			return settings.WebhookURL != address || !settings.Playing
		})
		if len(listed) == 0 {
			p.pauseList(ctx, ch)
		} else if ctx.Err() == nil && time.Since(ch.listedAt) >= editEvery {
			p.updateList(ctx, ch, playingEmbed(listed, c))
		}
	}
}

// syncChannels adds and removes channels to match the configuration.
func (p *Poster) syncChannels(ctx context.Context, c Config) {
	for address, ch := range p.channels {
		if !slices.ContainsFunc(c.Targets, func(t Target) bool { return t.WebhookURL == address }) {
			p.pauseList(ctx, ch)
			delete(p.channels, address)
		}
	}
	for _, t := range c.Targets {
		if t.WebhookURL != "" && p.channels[t.WebhookURL] == nil {
			p.channels[t.WebhookURL] = &channel{webhook: newWebhook(t.WebhookURL, p.opts.Transport)}
		}
	}
}

// deliver sends a post, and reports whether it is done with, so that the next one may be sent.
func (p *Poster) deliver(ctx context.Context, ch *channel, next post, c Config) bool {
	if ctx.Err() != nil || !ch.ready(time.Now()) {
		return false
	}
	e, err := p.compose(next, c)
	if err != nil {
		// A retry would fail too, and hold up every later post.
		p.opts.Log.Error().Err(err).Msg("a post to Discord is left out, because it cannot be read from the database")
		e, err = nil, nil
	}
	if e != nil {
		p.state.update(func(s *state) { s.markSending(next.Number, !ch.failing) })
		_, err = ch.send(ctx, "", *e)
		p.logResult(ch, err)
	}
	done := err == nil || errors.Is(err, errMessageRejected)
	p.state.update(func(s *state) {
		s.markSending(next.Number, false)
		s.removePosts(func(p post) bool { return done && p.Number == next.Number })
	})
	return done
}

// compose builds a post's embed. It returns nil if there is nothing to post, as for a match that has been voided.
func (p *Poster) compose(next post, c Config) (*embed, error) {
	switch {
	case next.Match != 0:
		m, err := p.opts.Store.Match(next.Match)
		if errors.Is(err, ranks.ErrNotFound) {
			return nil, nil
		}
		return new(matchEmbed(m, c)), err
	case next.Week != "":
		top, err := p.winners(next.Week)
		if len(top) == 0 {
			return nil, err
		}
		return new(winnersEmbed(next.Week, top, c)), err
	default:
		return next.Embed, nil
	}
}

func (p *Poster) winners(week string) ([]ranks.Row, error) {
	span, err := p.opts.Store.Period(week, time.Now())
	if err != nil {
		return nil, err
	}
	board, err := p.opts.Store.Board(ranks.BoardQuery{Span: span, Page: ranks.Page{Limit: 3}})
	return board.Rows, err
}

// updateList edits the list of who is playing, or posts it if there is none.
func (p *Poster) updateList(ctx context.Context, ch *channel, list embed) {
	if ch.noEdits || !ch.ready(time.Now()) || reflect.DeepEqual(list, ch.list) {
		return
	}
	key, id := webhookKey(ch.address), ""
	p.state.update(func(s *state) { id = s.Lists[key] })
	posted, err := ch.send(ctx, id, list)
	switch {
	case errors.Is(err, errMessageGone):
		p.state.update(func(s *state) { delete(s.Lists, key) })
		return
	case err == nil && id == "":
		// A webhook that is not Discord's may give no ID. Each change would then be a new message.
		ch.noEdits = posted == ""
		p.state.update(func(s *state) { s.Lists[key] = posted })
	}
	if p.logResult(ch, err); err == nil || errors.Is(err, errMessageRejected) {
		ch.list, ch.listedAt = list, time.Now()
	}
}

func (p *Poster) pauseList(ctx context.Context, ch *channel) {
	if !ch.listedAt.IsZero() && !ch.failing {
		p.updateList(ctx, ch, stoppedEmbed)
	}
}

// logResult logs the start and the end of an outage, and each error that a retry cannot fix.
func (p *Poster) logResult(ch *channel, err error) {
	switch {
	case errors.Is(err, errRateLimited):
	case errors.Is(err, errWebhookRejected):
		p.opts.Log.Error().Msgf("nothing more is posted to Discord: %v; copy the webhook's address again into webhook_url", err)
	case errors.Is(err, errMessageRejected):
		p.opts.Log.Warn().Msgf("a post to Discord is left out: %v; in a forum channel, webhook_url needs ?thread_id=", err)
	case err != nil && !ch.failing:
		ch.failing = true
		p.opts.Log.Warn().Msgf("cannot reach Discord (%v); posts wait until it is back", err)
	case err == nil && ch.failing:
		ch.failing = false
		p.opts.Log.Info().Msg("Discord is back")
	}
}
