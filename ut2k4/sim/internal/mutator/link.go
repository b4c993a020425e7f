package mutator

import (
	"context"
	"net"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/script"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// The constants of FairFragLink.uc. Times are in game seconds.
const (
	reportSeconds  = 4  // the longest gap between two reports
	silenceSeconds = 20 // the timeout of a connection that fairfrag has accepted
	connectSeconds = 5  // the timeout of one that it has not
	maxUnanswered  = 50 // messages without an OK, at which the mutator stops sending
	maxLine        = 2048
	maxCommand     = 64 // characters of a player's command that are passed on
)

// punctuation is what is ignored around a word that a player types.
const punctuation = "!.? "

// link is FairFragLink.uc: one connection to fairfrag.
type link struct {
	m        *Mutator
	outgoing chan string
	cancel   context.CancelFunc
	unread   string // the start of a line

	welcomed  bool
	commands  []string // the commands that fairfrag wants to be sent
	chatWords []string // those of them that need no "!" in chat
	wantsChat bool

	silence     float64 // seconds since the latest order
	sinceReport float64
	unanswered  int
	synced      int   // the number of the latest SYNC order
	reported    int32 // the fingerprint of the latest report
	mustReport  bool
}

// missesLinkEvents reports whether the mutator waits in vain for Opened and Closed. Only the first release relies on them.
func (c Config) missesLinkEvents() bool { return c.FirstRelease && c.NoLinkEvents }

func (m *Mutator) connect() {
	ctx, cancel := context.WithCancel(context.Background())
	l := &link{m: m, outgoing: make(chan string, 4*maxUnanswered), cancel: cancel}
	m.link = l
	if !m.cfg.missesLinkEvents() {
		hello := message{}.begin("HELLO").int(1).text(m.cfg.Secret)
		if !m.cfg.FirstRelease {
			hello = hello.int(2)
		}
		l.send(hello.end())
	}
	m.cfg.Goroutines.Go(func() { l.dialAndRead(ctx) })
}

// dialAndRead runs until either end closes the connection.
// If the dial fails the link just times out, since the game raises no event for that.
func (l *link) dialAndRead(ctx context.Context) {
	conn, err := l.m.cfg.Dial(ctx)
	if err != nil {
		return
	}
	context.AfterFunc(ctx, func() { conn.Close() })
	l.m.cfg.Goroutines.Go(func() { l.write(ctx, conn) })
	for chunk := make([]byte, 1000); err == nil; {
		var n int
		n, err = conn.Read(chunk)
		l.receive(string(chunk[:n]), err != nil)
	}
}

func (l *link) write(ctx context.Context, conn net.Conn) {
	for {
		select {
		case text := <-l.outgoing:
			_, _ = conn.Write([]byte(text)) // the reader notices a broken connection
		case <-ctx.Done():
			return
		}
	}
}

// send queues text, or closes the connection if the queue is full.
func (l *link) send(text string) {
	select {
	case l.outgoing <- text:
	default:
		l.close()
	}
}

func (l *link) isOpen() bool { return l.m.link == l }

func (l *link) close() {
	if l.isOpen() {
		l.m.link = nil
		l.cancel()
	}
}

func (l *link) receive(text string, closed bool) {
	l.m.cfg.Lock.Lock()
	defer l.m.cfg.Lock.Unlock()
	l.unread += text
	for l.isOpen() {
		line, rest, found := strings.Cut(l.unread, "\n")
		if !found {
			break
		}
		l.unread = rest
		countPointsLost(l.m.match, func() { l.execute(line) })
	}
	if closed && !l.m.cfg.missesLinkEvents() || len(l.unread) > maxLine {
		l.close()
	}
}

// tick closes a silent connection, and sends a report when one is due.
func (l *link) tick(delta float64) {
	l.silence += delta
	l.sinceReport += delta
	switch {
	case l.silence > silenceSeconds || !l.welcomed && l.silence > connectSeconds:
		l.close()
	case l.welcomed && l.unanswered < maxUnanswered:
		if current := l.m.fingerprint(); l.mustReport || current != l.reported || l.sinceReport >= reportSeconds {
			l.reported, l.sinceReport, l.mustReport = current, 0, false
			l.unanswered++
			l.send(l.m.report(l.synced))
		}
	}
}

// startsWithOneOf reports whether the first word of text, without punctuation and in lower case, is in the list.
func startsWithOneOf(words []string, text string) bool {
	word, _, _ := strings.Cut(strings.Trim(text, punctuation), " ")
	return slices.Contains(words, strings.ToLower(strings.Trim(word, punctuation)))
}

// forwardMutate sends a mutate command to fairfrag, if it is one of fairfrag's.
func (l *link) forwardMutate(p *world.Player, text string) {
	if startsWithOneOf(l.commands, text) {
		l.sendCommand(p, text, false)
	}
}

// forwardChat sends a line of chat to fairfrag, if it is one of fairfrag's commands.
func (l *link) forwardChat(p *world.Player, text string) {
	if l.wantsChat && (startsWithOneOf(l.chatWords, text) || strings.HasPrefix(text, "!") && startsWithOneOf(l.commands, text)) {
		l.sendCommand(p, text, true)
	}
}

// sendCommand drops the command if fairfrag is not keeping up.
func (l *link) sendCommand(p *world.Player, text string, fromChat bool) {
	if l.unanswered >= maxUnanswered/2 {
		return
	}
	l.unanswered++
	msg := message{}.begin("MUTATE").int(p.ID).int(script.Bit(p.Person.Admin)).text(script.Left(text, maxCommand))
	if !l.m.cfg.FirstRelease {
		msg = msg.int(script.Bit(fromChat))
	}
	l.send(msg.end())
}

// Exchange stands in for the connection where there is no network, and is called once a second.
// If anything has changed, or force returns true, it passes a report to reply and carries out the orders that reply returns.
func (m *Mutator) Exchange(force func() bool, reply func(report string) (orders []string)) {
	l := m.link
	if l == nil {
		return
	}
	l.welcomed, l.silence = true, 0
	l.unanswered = maxUnanswered // keeps the link from sending anything itself
	if current := m.fingerprint(); current != l.reported || force() {
		l.reported = current
		for _, order := range reply(m.report(l.synced)) {
			l.execute(order)
		}
	}
}
