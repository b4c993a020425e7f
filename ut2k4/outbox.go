package ut2k4

import (
	"slices"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"
)

// The server drops all chat, the players' too, past 200 characters in one of its seconds.
// One line of half that in each leaves the other half to them.
const (
	chatPrefix = "[fairfrag] " // its space also keeps our lines from ever reading as a player's
	lineLength = 100 - len(chatPrefix)
	sayEvery   = 1200 * time.Millisecond
	staleAfter = 30 * time.Second // an answer that late only puzzles
)

// wrap joins items with commas into lines that fit the chat. The first starts with head.
func wrap(head string, items []string) []string {
	lines, gap := []string{head}, " "
	for _, item := range items {
		last := &lines[len(lines)-1]
		switch {
		case *last == "":
			*last = item
		case utf8.RuneCountInString(*last+gap+item) <= lineLength:
			*last += gap + item
		default:
			lines = append(lines, item)
		}
		gap = ", "
	}
	return lines
}

// chatQueue holds public lines until the chat budget has room.
type chatQueue struct {
	lines  []chatLine
	saidAt time.Time
}

type chatLine struct {
	text   string
	asker  int
	turn   int // how many of the asker's answers were waiting before this one
	queued time.Time
}

// announcer stands for the asker of lines that nobody asked for.
const announcer = -1

// answer queues lines behind the first answer of every other asker, so that nobody can crowd the others out.
// A line that is waiting already serves everyone.
func (q *chatQueue) answer(now time.Time, asker int, lines []string) {
	turn := 0
	for _, l := range q.lines {
		if l.asker == asker {
			turn = l.turn + 1
		}
	}
	for _, text := range lines {
		q.insert(chatLine{text, asker, turn, now})
	}
}

// announce queues lines ahead of all answers, in place of the last announcement.
func (q *chatQueue) announce(now time.Time, lines []string) {
	q.lines = slices.DeleteFunc(q.lines, func(l chatLine) bool { return l.asker == announcer })
	for _, text := range lines {
		q.insert(chatLine{text, announcer, -1, now})
	}
}

func (q *chatQueue) insert(line chatLine) {
	at := slices.IndexFunc(q.lines, func(l chatLine) bool { return l.turn > line.turn })
	if at < 0 {
		at = len(q.lines)
	}
	same := func(l chatLine) bool { return l.text == line.text }
	if !slices.ContainsFunc(q.lines[:at], same) {
		q.lines = slices.Insert(slices.DeleteFunc(q.lines, same), at, line)
	}
}

// next returns the line to say now, if there is one. Call said when it is out.
func (q *chatQueue) next(now time.Time) (string, bool) {
	q.lines = slices.DeleteFunc(q.lines, func(l chatLine) bool { return now.Sub(l.queued) > staleAfter })
	if due := q.due(); due.IsZero() || now.Before(due) {
		return "", false
	}
	text := []rune(q.lines[0].text)
	q.lines = q.lines[1:]
	return chatPrefix + string(text[:min(len(text), lineLength)]), true
}

func (q *chatQueue) said(now time.Time) { q.saidAt = now }

// due is when the next line may go, or zero if none waits.
func (q *chatQueue) due() time.Time {
	if len(q.lines) == 0 {
		return time.Time{}
	}
	return q.saidAt.Add(sayEvery)
}

// Private lines are outside the chat budget, but each is a reliable message,
// and too many at once would overflow a slow client's connection.
const (
	whisperBurst  = 16
	whisperEvery  = 200 * time.Millisecond
	whisperWaited = 100 // lines for one player; more than the longest answer
)

// whispers holds one player's private lines.
type whispers struct {
	lines []string
	pace  *rate.Limiter
}

func newWhispers() *whispers {
	return &whispers{pace: rate.NewLimiter(rate.Every(whisperEvery), whisperBurst)}
}

func (w *whispers) add(lines []string) {
	if len(w.lines)+len(lines) <= whisperWaited {
		w.lines = append(w.lines, lines...)
	}
}

// take returns the lines that may go now.
func (w *whispers) take(now time.Time) []string {
	n := 0
	for n < len(w.lines) && w.pace.AllowN(now, 1) {
		n++
	}
	taken := w.lines[:n]
	w.lines = w.lines[n:]
	return taken
}
