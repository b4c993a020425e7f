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
	lookEvery = time.Second
	editEvery = 10 * time.Second
)

// Options are what a Poster works with.
type Options struct {
	Config    Config
	Store     *ranks.Store        // gives the matches, and keeps what is still to be posted
	Views     func() []ut2k4.View // of the servers that can be seen live
	Transport http.RoundTripper   // nil for the default
	Log       zerolog.Logger
}

// Poster does all its talking to Discord in Run, so that none of its other methods waits for Discord.
type Poster struct {
	opts   Options
	config atomic.Pointer[Config]
	pickup atomic.Pointer[Pickup]
	state  *savedState

	channels map[string]*channel // by address; only Run uses them
}

// channel is a webhook, and the list of who is playing as it stands there.
type channel struct {
	*webhook
	list     embed
	listedAt time.Time
	noEdits  bool
}

// New returns a Poster that has yet to Run.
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
		p.state.update(func(s *state) { s.configured(c, time.Now()) })
	}
	p.config.Store(&c)
}

// MatchStored queues a match that has just been read from the log of the server named, unless it is old history.
func (p *Poster) MatchStored(server string, r ranks.Result) {
	if settings := p.config.Load().of(server); settings.WebhookURL == "" || !settings.Matches {
		return
	}
	if now := time.Now(); now.Sub(r.Start) < 2*maxMatchAge { // spares a first import of years the work below
		p.state.update(func(s *state) {
			if s.isNews(server, r, now) {
				s.queue(post{Server: server, Expires: now.Add(keepResults), Match: r.ID})
			}
		})
	}
}

// PickupOpened announces a pickup, unless one was announced lately. It never blocks.
func (p *Poster) PickupOpened(pickup Pickup) { p.pickup.Store(&pickup) }

// Run posts until ctx is done.
func (p *Poster) Run(ctx context.Context) {
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			p.look(ctx)
		case <-ctx.Done():
			for _, ch := range p.channels {
				p.pauseList(ctx, ch)
			}
			return
		}
	}
}

func (p *Poster) look(ctx context.Context) {
	c, pickup, now := *p.config.Load(), p.pickup.Swap(nil), time.Now()
	p.keepChannels(ctx, c)
	if !c.On() {
		return
	}
	views := p.opts.Views()
	var outbox []post
	p.state.update(func(s *state) {
		s.drop(func(p post) bool { return now.After(p.Expires) })
		s.seeWeek(c, now)
		for _, v := range views {
			s.seeServer(v, c, now)
		}
		if pickup != nil {
			s.seePickup(*pickup, c, now)
		}
		outbox = slices.Clone(s.Outbox)
	})
	for address, ch := range p.channels {
		for _, next := range outbox {
			if c.of(next.Server).WebhookURL == address && !p.deliver(ctx, ch, next, c) {
				break
			}
		}
		listed := slices.DeleteFunc(slices.Clone(views), func(v ut2k4.View) bool {
			settings := c.of(v.Name)
			return settings.WebhookURL != address || !settings.Playing
		})
		if len(listed) == 0 {
			p.pauseList(ctx, ch)
		} else if ctx.Err() == nil && time.Since(ch.listedAt) >= editEvery {
			p.showList(ctx, ch, playingEmbed(listed, c))
		}
	}
}

// keepChannels makes the channels those of the configuration.
func (p *Poster) keepChannels(ctx context.Context, c Config) {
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

// deliver sends a post, and says whether the one after it may follow.
func (p *Poster) deliver(ctx context.Context, ch *channel, next post, c Config) bool {
	if ctx.Err() != nil || !ch.ready(time.Now()) {
		return false
	}
	e, err := p.compose(next, c)
	if err != nil {
		return false // the store's faults are reported where they matter more
	}
	if e != nil {
		p.state.update(func(s *state) { s.markSending(next.Number, !ch.failing) })
		_, err = ch.send(ctx, "", *e)
		p.report(ch, err)
	}
	done := err == nil || errors.Is(err, errBadMessage)
	p.state.update(func(s *state) {
		s.markSending(next.Number, false)
		s.drop(func(p post) bool { return done && p.Number == next.Number })
	})
	return done
}

// compose returns nil where there is nothing to say, as of a match that has been voided.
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

// showList edits the list of who is playing, or posts it if there is none.
func (p *Poster) showList(ctx context.Context, ch *channel, list embed) {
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
	if p.report(ch, err); err == nil || errors.Is(err, errBadMessage) {
		ch.list, ch.listedAt = list, time.Now()
	}
}

func (p *Poster) pauseList(ctx context.Context, ch *channel) {
	if !ch.listedAt.IsZero() && !ch.failing {
		p.showList(ctx, ch, stoppedEmbed)
	}
}

// report logs a fault once, and again when it is over.
func (p *Poster) report(ch *channel, err error) {
	switch {
	case errors.Is(err, errRateLimited):
	case errors.Is(err, errRefused):
		p.opts.Log.Error().Msgf("nothing more is posted to Discord: %v; copy the webhook's address anew into webhook_url", err)
	case errors.Is(err, errBadMessage):
		p.opts.Log.Warn().Msgf("a post to Discord is left out: %v; in a forum channel, webhook_url needs ?thread_id=", err)
	case err != nil && !ch.failing:
		ch.failing = true
		p.opts.Log.Warn().Msgf("cannot reach Discord (%v); posts wait until it is back", err)
	case err == nil && ch.failing:
		ch.failing = false
		p.opts.Log.Info().Msg("Discord is back")
	}
}
