package ut2k4

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/commands"
	"github.com/fairfrag/fairfrag/ut2k4/internal/chat"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
	"github.com/fairfrag/fairfrag/webadmin"
)

// Each request makes script objects that the game frees only at a map change, which an empty server never has.
const (
	pollEvery      = 2 * time.Second
	pollEmptyEvery = 4 * time.Second
	pollIdleEvery  = 30 * time.Second // unless the log shows an arrival first
	idleAfter      = 3 * time.Minute
	maxBackOff     = 30 * time.Second
	// oldChat is how long an outage must be for the commands typed during it to go unanswered.
	oldChat = time.Minute
)

// webAdminLink is the sidecar's use of WebAdmin. While the bridge is up it only reads and answers chat.
type webAdminLink struct {
	*Sidecar
	client  *webadmin.Client
	current webAdminMap
	gate    orderGate
	queue   chat.Queue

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
		next := []time.Time{s.now().Add(pollEvery), w.playersDue, w.queue.Due()}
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
	w.mu.Lock()
	expectedAt := w.expectedAt
	w.mu.Unlock()
	if expectedAt.After(w.attendedAt) {
		w.attendedAt, w.playersDue = expectedAt, time.Time{} // the lobby is waiting to see its players come
	}
	if now := w.now(); !now.Before(w.playersDue) || w.logShowsArrival() {
		w.playersDue = now.Add(pollEvery)
		if w.View().Link != Bridge {
			if err := w.pollPlayers(ctx); err != nil {
				return err
			}
		}
	}
	if now := w.now(); !now.Before(w.chatDue) && (w.roster().Attended() || !w.caughtUp) {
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

func (w *webAdminLink) logShowsArrival() bool {
	if w.now().Sub(w.attendedAt) <= idleAfter {
		return false
	}
	own, _ := w.ownLogs()
	return slices.ContainsFunc(own, func(log statslog.Live) bool { return len(log.Players) > 0 && log.Updated.After(w.polledAt) })
}

func (w *webAdminLink) pollPlayers(ctx context.Context) error {
	w.polledAt = time.Now()
	page, err := w.client.Players(ctx)
	if err != nil {
		return err
	}
	r := w.current.read(w.now(), page, statslog.Live{})
	log := w.ownLog(r.Players)
	if err := w.askConsole(ctx, r, log); err != nil {
		return err
	}
	r = w.current.read(w.now(), page, log)
	switch now := w.now(); {
	case r.Attended():
		w.attendedAt = now
	case now.Sub(w.attendedAt) > idleAfter:
		w.playersDue = now.Add(pollIdleEvery)
	default:
		w.playersDue = now.Add(pollEmptyEvery)
	}
	if !r.Attended() && w.caughtUp && w.Status().WebAdminErr == nil {
		w.worked() // otherwise the chat is read next, and has to work too
	}
	if !w.see(WebAdmin, r) {
		return nil
	}

	o, changes := w.decide(WebAdmin)
	if len(o.Announce) > 0 {
		w.queue.Announce(w.now(), o.Announce)
	}
	if o.SwitchRefused {
		w.warnOnce("fairer teams were drawn, but the game does not let players swap: " +
			"set bPlayersBalanceTeams=False in [UnrealGame.TeamGame], or install the bridge")
	}
	if o.OwnBots && r.Phase == Waiting && len(r.Humans()) > 0 && page.MinPlayers != 0 {
		return w.keepBotsOut(ctx, changes)
	}
	if !o.FitBots {
		return nil
	}
	acted, err := w.fitBots(ctx, r, o.Bots, changes)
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

	w.mu.Lock()
	mutatorHears := w.mutator != nil && !w.mutator.conn.Outdated() && !w.opts.DryRun
	w.mu.Unlock()
	for _, m := range fresh {
		r, ok := commands.ParseChat(text.Plain(m.Text))
		speaker := text.Plain(m.Speaker)
		isAsker := func(p referee.Player) bool {
			// Brackets mark a spectator's team chat. A claim must not rest on them: they can be part of a name.
			return p.Name == speaker || (p.Spectator && "["+p.Name+"]" == speaker && r.Word != "claim")
		}
		switch {
		case ok && m.Speaker == "" && r.Word == "teams": // only an admin at the console speaks without a name
			r.Admin, isAsker = true, nil
		case !ok || m.Speaker == "" || mutatorHears:
			continue
		}
		asker, lines := w.answer(r, isAsker)
		w.queue.Answer(w.now(), asker.ID, lines)
		if r.Word == "teams" {
			w.playersDue = w.now()
		}
	}
	return nil
}

func (w *webAdminLink) speak(ctx context.Context) error {
	line, ok := w.queue.Next(w.now())
	if !ok {
		return nil
	}
	defer func() { w.queue.Said(w.now()) }() // counted from the end of the request, since the game may have taken it that late
	if w.opts.DryRun {
		w.opts.Log.Info().Msg("would say: " + line)
		return nil
	}
	return w.client.Say(ctx, line)
}
