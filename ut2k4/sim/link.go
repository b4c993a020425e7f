package sim

import (
	"context"
	"fmt"
	"net"
	"strconv"
	"strings"
	"unicode/utf16"
)

// The constants of FairFragLink.uc. Times are the game's.
const (
	reportSeconds  = 4
	silenceSeconds = 20
	connectSeconds = 5
	maxUnanswered  = 50
	maxLine        = 2048
)

// link is FairFragLink.uc: one connection of the mutator. Its goroutines take the server's lock for all that they do to it.
type link struct {
	m        *mutator
	outgoing chan string
	hangUp   context.CancelFunc

	unread           string
	commands         string // the mutate commands that fairfrag wants, between spaces
	chatWords        string // likewise the words that need no "!" in chat; empty while it wants no chat
	silence          float64
	sinceReport      float64
	unanswered       int
	synced, reported int
	mustReport       bool
}

func (m *mutator) connect() {
	ctx, cancel := context.WithCancel(context.Background())
	m.link = &link{m: m, outgoing: make(chan string, 4*maxUnanswered), hangUp: cancel}
	k := m.link
	if m.current() || !m.s.cfg.Bridge.NoLinkEvents { // the first release greets only from Opened
		k.send("HELLO\t1\t" + escape(m.s.cfg.Bridge.Secret) + m.added("\t2") + "\n")
	}
	m.s.links.Go(func() { k.run(ctx) })
}

// run reads until either end closes. A refused connection raises no event in the game, and is given up by the clock.
func (k *link) run(ctx context.Context) {
	s := k.m.s
	conn, err := s.cfg.Bridge.Dial(ctx)
	if err != nil {
		return
	}
	context.AfterFunc(ctx, func() { conn.Close() })
	s.links.Go(func() { k.write(ctx, conn) })
	for chunk := make([]byte, 1000); err == nil; {
		var n int
		n, err = conn.Read(chunk)
		k.received(string(chunk[:n]), err != nil)
	}
}

func (k *link) write(ctx context.Context, conn net.Conn) {
	for {
		select {
		case text := <-k.outgoing:
			_, _ = conn.Write([]byte(text)) // the reader notices a broken connection
		case <-ctx.Done():
			return
		}
	}
}

func (k *link) send(text string) {
	select {
	case k.outgoing <- text:
	default:
		k.quit()
	}
}

func (k *link) open() bool { return k.m.link == k }

func (k *link) quit() {
	if k.open() {
		k.m.link = nil
		k.hangUp()
	}
}

func (k *link) received(text string, closed bool) {
	defer k.m.s.enter()()
	k.unread += text
	for k.open() {
		line, rest, found := strings.Cut(k.unread, "\n")
		if !found {
			break
		}
		k.unread = rest
		k.m.countLosses(func() { k.obey(line) })
	}
	noticesClosing := k.m.current() || !k.m.s.cfg.Bridge.NoLinkEvents
	if closed && noticesClosing || len(k.unread) > maxLine {
		k.quit()
	}
}

func (k *link) obey(line string) {
	m, fields := k.m, append(strings.Split(line, "\t"), "", "", "")
	order, first, second := fields[0], fields[1], fields[2]
	switch order {
	case "WELCOME":
		k.commands, k.mustReport = " "+unescape(first)+" ", true
	case "DENIED":
		m.retryIn = 60
		k.quit()
	}
	if k.commands == "" {
		return
	}
	k.silence = 0
	switch order {
	case "OK":
		k.unanswered = max(0, k.unanswered-1)
	case "SYNC":
		k.synced, k.mustReport = scriptInt(first), true
	case "TELL":
		m.tell(Told, m.byID(first), unescape(second))
	case "MOVE":
		m.move(m.byID(first), teamAt(second))
	case "HOLD":
		m.holdFor, _ = strconv.ParseFloat(first, 64)
	case "OWNBOTS":
		m.takeCharge()
	case "ADDBOT":
		m.placeBot(teamAt(first), scriptInt(second))
	case "SETBOT":
		m.tuneBot(m.byID(first), scriptInt(second))
	case "DROPBOT":
		m.dropBot(m.byID(first))
	default:
		if m.current() {
			k.obeyAdded(order, first, second, fields[3])
		}
	}
}

// obeyAdded takes the orders that revision 2 added.
func (k *link) obeyAdded(order, first, second, third string) {
	switch m := k.m; order {
	case "FREEBOTS":
		m.release()
	case "SHOW":
		m.tell(Shown, m.byID(first), unescape(second))
	case "CHAT":
		k.chatWords = " " + unescape(first) + " "
	case "ASK":
		m.ask(m.byID(first), scriptInt(second), unescape(third))
	case "SWITCH":
		m.planSwitch(m.byID(first), teamAt(second))
	case "CANCEL":
		m.cancel(m.byID(first))
	case "TRAVEL":
		m.l.travelTo(unescape(first), unescape(second))
	}
}

func teamAt(index string) Team {
	if i := scriptInt(index); i == 0 || i == 1 {
		return Red + Team(i)
	}
	return NoTeam
}

func (k *link) tick(delta float64) {
	k.silence += delta
	k.sinceReport += delta
	switch {
	case k.silence > silenceSeconds || k.commands == "" && k.silence > connectSeconds:
		k.quit()
	case k.commands != "" && k.unanswered < maxUnanswered:
		if current := k.m.fingerprint(); k.mustReport || current != k.reported || k.sinceReport >= reportSeconds {
			k.reported, k.sinceReport, k.mustReport = current, 0, false
			k.unanswered++
			k.send(k.m.report(k.synced))
		}
	}
}

// startsWithOneOf reports whether the first word of text, less any punctuation, is in a list between spaces.
func startsWithOneOf(words, text string) bool {
	word, _, _ := strings.Cut(text, " ")
	word = strings.Trim(word, "!.? ")
	return word != "" && strings.Contains(words, " "+strings.ToLower(word)+" ")
}

// offer passes a mutate command on, if it is one of fairfrag's.
func (k *link) offer(p *player, text string) {
	if startsWithOneOf(k.commands, text) {
		k.sendCommand(p, text, false)
	}
}

func (k *link) offerChat(p *player, text string) {
	if k.chatWords != "" && (startsWithOneOf(k.chatWords, text) || strings.HasPrefix(text, "!") && startsWithOneOf(k.commands, text)) {
		k.sendCommand(p, text, true)
	}
}

// sendCommand drops the command if fairfrag is not keeping up.
func (k *link) sendCommand(p *player, text string, chat bool) {
	if k.unanswered < maxUnanswered/2 {
		k.unanswered++
		k.send(fmt.Sprintf("MUTATE\t%d\t%d\t%s%s\n", p.id, bit(p.person.Admin), escape(left(text, 64)), k.m.added("\t%d", bit(chat))))
	}
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// escape keeps the wire ASCII: other characters, and the per cent sign, become % and four hex digits.
func escape(text string) string {
	var b strings.Builder
	for _, code := range utf16.Encode([]rune(text)) {
		if code >= ' ' && code < 0x7f && code != '%' {
			b.WriteByte(byte(code))
		} else {
			fmt.Fprintf(&b, "%%%04X", code)
		}
	}
	return b.String()
}

func unescape(text string) string {
	var codes []uint16
	for i := 0; i < len(text); i++ {
		code := int(text[i])
		if code == '%' {
			code = 0
			for _, digit := range left(text[i+1:], 4) {
				code = code*16 + strings.IndexRune("0123456789ABCDEF", digit)
			}
			i += 4
		}
		codes = append(codes, uint16(code))
	}
	return string(utf16.Decode(codes))
}

// DropBridge closes the mutator's connection, as a fault in the network would. It dials again by itself.
func (s *Server) DropBridge() { s.onLevel(func(l *level) { l.mutator.disconnect() }) }

// SendOnBridge writes any bytes to the mutator's connection, and reports whether there is one.
func (s *Server) SendOnBridge(raw string) (sent bool) {
	s.onLevel(func(l *level) {
		if sent = l.mutator.link != nil; sent {
			l.mutator.link.send(raw)
		}
	})
	return sent
}
