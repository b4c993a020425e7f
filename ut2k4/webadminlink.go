package ut2k4

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
	"github.com/fairfrag/fairfrag/webadmin"
)

// Each request makes script objects that the game frees only at a map change, which an empty server never has.
const (
	pollEvery      = 2 * time.Second
	pollEmptyEvery = 4 * time.Second
	pollIdleEvery  = 30 * time.Second // unless the log shows an arrival first
	idleAfter      = 2 * time.Minute
	maxBackOff     = 30 * time.Second
	// oldChat is how long an outage must be for the commands typed during it to go unanswered.
	oldChat = time.Minute
)

// webAdminLink is the sidecar's use of WebAdmin. While the bridge is up it only reads and answers chat.
type webAdminLink struct {
	*Sidecar
	client  *webadmin.Client
	current webAdminMap
	doer    doer

	cursor   webadmin.Cursor
	caughtUp bool // the cursor is past all chat from before we were listening

	playersDue, chatDue time.Time
	answeredAt          time.Time // the last time that WebAdmin worked
	attendedAt          time.Time
	polledAt            time.Time // on the wall clock, as the logs' times are
}

func (s *Sidecar) runWebAdmin(ctx context.Context) {
	w := webAdminLink{Sidecar: s, client: s.opts.WebAdmin, current: newWebAdminMap(""), attendedAt: s.now()}
	backOff := pollEvery
	for {
		err := w.round(ctx)
		if ctx.Err() != nil {
			return
		}
		s.mu.Lock()
		next := []time.Time{s.now().Add(pollEvery), w.playersDue, s.chat.due()}
		s.mu.Unlock()
		if err == nil {
			backOff = pollEvery
		} else {
			if w.failed(err) {
				backOff = min(2*backOff, maxBackOff)
			}
			next = []time.Time{s.now().Add(backOff)}
		}
		select {
		case <-ctx.Done():
			return
		case <-s.alarm(next...):
		}
	}
}

// round does whatever is due. Nothing is done on a roster after a request has failed.
func (w *webAdminLink) round(ctx context.Context) error {
	if now := w.now(); !now.Before(w.playersDue) || w.logShowsArrival() {
		w.playersDue = now.Add(pollEvery)
		if w.View().Link != Bridge {
			if err := w.pollPlayers(ctx); err != nil {
				return err
			}
		}
	}
	w.mu.Lock()
	attended := w.referee.roster.attended()
	w.mu.Unlock()
	if now := w.now(); !now.Before(w.chatDue) && (attended || !w.caughtUp) {
		w.chatDue = now.Add(pollEvery)
		if err := w.pollChat(ctx); err != nil {
			return err
		}
	}
	return w.speak(ctx)
}

func (w *webAdminLink) worked() {
	w.answeredAt = w.now()
	w.count(func(status *Status) { w.report("WebAdmin", &status.WebAdminErr, nil) })
}

// failed says whether the failure is a fault, and not just a map change.
func (w *webAdminLink) failed(err error) bool {
	w.lose(WebAdmin)
	w.playersDue = time.Time{}
	silent := w.now().Sub(w.answeredAt)
	if errors.Is(err, webadmin.ErrMapChanging) {
		w.current, w.cursor, w.caughtUp, w.answeredAt = newWebAdminMap(""), webadmin.Cursor{}, true, w.now()
		return false
	}
	w.current.doubt()
	w.caughtUp = w.caughtUp && silent < oldChat
	var unreachable *url.Error
	switch {
	case errors.Is(err, webadmin.ErrPassword):
		err = fmt.Errorf("%w: check webadmin_user and webadmin_password", err)
	case errors.Is(err, webadmin.ErrDenied):
		err = fmt.Errorf("%w: it needs the players page and the console", err)
	case silent < mapChange+pollIdleEvery:
		return false
	case errors.Is(err, webadmin.ErrUnknownPage): // also what an account gets that has none of the page's rights
		err = fmt.Errorf("%w: check webadmin_url, and that the account may use the players page and the console", err)
	case errors.As(err, &unreachable):
		// The cause is left to the debug log: it names a new local port each time.
		w.opts.Log.Debug().Err(err).Msg("WebAdmin")
		err = errors.New("no answer: is the game running, with [UWeb.WebServer] enabled at webadmin_url? Trying on")
	}
	w.count(func(status *Status) { w.report("WebAdmin", &status.WebAdminErr, err) })
	return true
}

func (w *webAdminLink) logs() []statslog.Live {
	if w.opts.Logs == nil {
		return nil
	}
	return w.opts.Logs()
}

func (w *webAdminLink) port() int { return statslog.AddressPort(w.opts.Address) }

func (w *webAdminLink) logShowsArrival() bool {
	return w.now().Sub(w.attendedAt) > idleAfter && slices.ContainsFunc(w.logs(), func(log statslog.Live) bool {
		return len(log.Players) > 0 && log.Updated.After(w.polledAt) && (w.port() == 0 || log.Port == w.port())
	})
}

func (w *webAdminLink) pollPlayers(ctx context.Context) error {
	w.polledAt = time.Now()
	page, err := w.client.Players(ctx)
	if err != nil {
		return err
	}
	r := w.current.read(page, statslog.Live{})
	log := ownLog(w.logs(), w.port(), r.players)
	if err := w.askConsole(ctx, r, log); err != nil {
		return err
	}
	r = w.current.read(page, log)
	switch now := w.now(); {
	case r.attended():
		w.attendedAt = now
	case now.Sub(w.attendedAt) > idleAfter:
		w.playersDue = now.Add(pollIdleEvery)
	default:
		w.playersDue = now.Add(pollEmptyEvery)
	}
	if !r.attended() && w.caughtUp && w.Status().WebAdminErr == nil {
		w.worked() // otherwise the chat is read next, and has to work too
	}
	if !w.see(r) {
		return nil
	}

	o, changes := w.decide(WebAdmin)
	if o.switchRefused {
		w.warnOnce("fairer teams were drawn, but the game does not let players swap: " +
			"set bPlayersBalanceTeams=False in [UnrealGame.TeamGame], or install the bridge")
	}
	if o.noBots && page.MinPlayers != 0 {
		return w.keepBotsOut(ctx, changes)
	}
	if !o.fitBots {
		return nil
	}
	acted, err := w.fitBots(ctx, r, o.bots, changes)
	if acted {
		w.playersDue = w.now()
	}
	return err
}

func (w *webAdminLink) pollChat(ctx context.Context) error {
	log, err := w.client.Messages(ctx)
	if err != nil {
		return err
	}
	w.worked()
	fresh := w.cursor.Advance(log)
	if !w.caughtUp {
		fresh, w.caughtUp = nil, true
	}
	w.current.ended = !w.current.impostor() && slices.Contains(log, webadmin.Message{Speaker: webadmin.Console, Text: webadmin.GameEnded})

	for _, m := range fresh {
		c, ok := parseChat(text.Plain(m.Text))
		if !ok || m.Speaker == "" {
			continue
		}
		speaker := text.Plain(m.Speaker)
		c, lines := w.answer(c, func(p player) bool {
			// Brackets mark a spectator's team chat. A claim must not rest on them: they can be part of a name.
			return p.name == speaker || (p.spectator && "["+p.name+"]" == speaker && c.word != "claim")
		})
		w.mu.Lock()
		w.chat.answer(w.now(), c.asker.id, lines)
		w.mu.Unlock()
		if c.word == "teams" || c.word == "balance" {
			w.playersDue = w.now()
		}
	}
	return nil
}

func (w *webAdminLink) speak(ctx context.Context) error {
	w.mu.Lock()
	line, ok := w.chat.next(w.now())
	w.mu.Unlock()
	if !ok {
		return nil
	}
	defer func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.chat.said(w.now()) // counted from the end of the request, since the game may have taken it that late
	}()
	if w.opts.DryRun {
		w.opts.Log.Info().Msg("would say: " + line)
		return nil
	}
	return w.client.Say(ctx, line)
}
