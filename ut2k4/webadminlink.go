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

// Each request makes script objects that the game frees only at a map change. An empty server has no map changes,
// so it is polled less often.
const (
	pollInterval      = 2 * time.Second
	emptyPollInterval = 4 * time.Second
	idlePollInterval  = 30 * time.Second // or sooner, if the log shows an arrival
	idleAfter         = 3 * time.Minute
	maxBackoff        = 30 * time.Second
	// After an outage longer than maxChatAge, the commands typed during it are not answered.
	maxChatAge = time.Minute
)

// webAdminLink polls WebAdmin, and carries out orders through it. While the bridge is up it only reads and answers chat.
type webAdminLink struct {
	*Sidecar
	client  *webadmin.Client
	current webAdminMap
	gate    orderGate
	queue   chat.Queue

	cursor   webadmin.Cursor
	caughtUp bool // the cursor is past the chat from before the link came up

	playersDue, chatDue time.Time
	answeredAt          time.Time // the last time that WebAdmin worked
	peopleSeenAt        time.Time
	polledAt            time.Time // on the wall clock, as the logs' times are
}

func (s *Sidecar) runWebAdmin(ctx context.Context) {
	w := webAdminLink{Sidecar: s, client: s.opts.WebAdmin, current: newWebAdminMap(""), peopleSeenAt: s.now()}
	backoff := pollInterval
	for {
		err := w.poll(ctx)
		if ctx.Err() != nil {
			return
		}
		next := []time.Time{s.now().Add(pollInterval), w.playersDue, w.queue.Due()}
		if err == nil {
			backoff = pollInterval
		} else {
			if w.recordFailure(err) {
				backoff = min(2*backoff, maxBackoff)
			}
			next = []time.Time{s.now().Add(backoff)}
		}
		select {
		case <-ctx.Done():
			return
		case <-s.timer(next...):
		}
	}
}

// poll makes the requests that are due, and stops at the first that fails.
func (w *webAdminLink) poll(ctx context.Context) error {
	w.mu.Lock()
	reservedAt := w.reservedAt
	w.mu.Unlock()
	if reservedAt.After(w.peopleSeenAt) {
		w.peopleSeenAt, w.playersDue = reservedAt, time.Time{} // the lobby is waiting to see its players come
	}
	if now := w.now(); !now.Before(w.playersDue) || w.logShowsArrival() {
		w.playersDue = now.Add(pollInterval)
		if w.View().Link != Bridge {
			if err := w.pollPlayers(ctx); err != nil {
				return err
			}
		}
	}
	if now := w.now(); !now.Before(w.chatDue) && (w.roster().HasPeople() || !w.caughtUp) {
		w.chatDue = now.Add(pollInterval)
		if err := w.pollChat(ctx); err != nil {
			return err
		}
	}
	return w.sayNext(ctx)
}

func (w *webAdminLink) recordSuccess() {
	w.answeredAt = w.now()
	w.updateStatus(func(status *Status) { w.setLinkErr("WebAdmin", &status.WebAdminErr, nil) })
}

// recordFailure reports whether the error is a fault, as opposed to what a map change causes.
func (w *webAdminLink) recordFailure(err error) bool {
	w.setOffline(WebAdmin)
	w.playersDue = time.Time{}
	silent := w.now().Sub(w.answeredAt)
	if errors.Is(err, webadmin.ErrMapChanging) {
		w.current, w.cursor, w.caughtUp, w.answeredAt = newWebAdminMap(""), webadmin.Cursor{}, true, w.now()
		return false
	}
	w.current.forgetProgress()
	w.caughtUp = w.caughtUp && silent < maxChatAge
	var unreachable *url.Error
	switch {
	case errors.Is(err, webadmin.ErrPassword):
		err = fmt.Errorf("%w: check webadmin_user and webadmin_password", err)
	case errors.Is(err, webadmin.ErrDenied):
		err = fmt.Errorf("%w: it needs the players page and the console", err)
	case silent < mapChangeTime+idlePollInterval:
		return false
	case errors.Is(err, webadmin.ErrUnknownPage): // also what an account gets that has none of the page's rights
		err = fmt.Errorf("%w: check webadmin_url, and that the account may use the players page and the console", err)
	case errors.As(err, &unreachable):
		// The cause is left to the debug log: it names a new local port each time.
		w.opts.Log.Debug().Err(err).Msg("WebAdmin")
		err = errors.New("no answer: is the game running, with [UWeb.WebServer] enabled at webadmin_url? Retrying")
	}
	w.updateStatus(func(status *Status) { w.setLinkErr("WebAdmin", &status.WebAdminErr, err) })
	return true
}

func (w *webAdminLink) logShowsArrival() bool {
	if w.now().Sub(w.peopleSeenAt) <= idleAfter {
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
	case r.HasPeople():
		w.peopleSeenAt = now
	case now.Sub(w.peopleSeenAt) > idleAfter:
		w.playersDue = now.Add(idlePollInterval)
	default:
		w.playersDue = now.Add(emptyPollInterval)
	}
	if !r.HasPeople() && w.caughtUp && w.Status().WebAdminErr == nil {
		w.recordSuccess() // with people there, only a successful read of the chat counts
	}
	if !w.observe(WebAdmin, r) {
		return nil
	}

	o, version := w.decide(WebAdmin)
	if len(o.Announce) > 0 {
		w.queue.Announce(w.now(), o.Announce)
	}
	if o.SwitchRefused {
		w.warnOnce("fairer teams were drawn, but the game does not let players swap: " +
			"set bPlayersBalanceTeams=False in [UnrealGame.TeamGame], or install the bridge")
	}
	if o.OwnBots && r.Phase == Waiting && len(r.Humans()) > 0 && page.MinPlayers != 0 {
		return w.turnGameBotsOff(ctx, version)
	}
	if !o.FitBots {
		return nil
	}
	acted, err := w.fitBots(ctx, r, o.Bots, version)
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
	w.recordSuccess()
	fresh := w.cursor.Advance(log)
	if !w.caughtUp {
		fresh, w.caughtUp = nil, true
	}
	w.current.ended = !w.current.consoleNameTaken() && slices.Contains(log, webadmin.Message{Speaker: webadmin.Console, Text: webadmin.GameEnded})

	w.mu.Lock()
	mutatorHears := w.mutator != nil && !w.mutator.Outdated() && !w.opts.DryRun
	w.mu.Unlock()
	for _, m := range fresh {
		r, ok := commands.ParseChat(text.Plain(m.Text))
		speaker := text.Plain(m.Speaker)
		isAsker := func(p referee.Player) bool {
			// A spectator's team chat has the name in brackets. They can also be part of a name, so a claim must match exactly.
			return p.Name == speaker || (p.Spectator && "["+p.Name+"]" == speaker && r.Word != "claim")
		}
		r.AdminUnknown = true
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

func (w *webAdminLink) sayNext(ctx context.Context) error {
	line, ok := w.queue.Next(w.now())
	if !ok {
		return nil
	}
	defer func() { w.queue.Said(w.now()) }() // the game may have shown the line as late as the end of the request
	if w.opts.DryRun {
		w.opts.Log.Info().Msg("would say: " + line)
		return nil
	}
	return w.client.Say(ctx, line)
}
