// Package chat cuts text into lines that fit the game, and paces them so that nobody's chat is lost.
package chat

import (
	"slices"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"
)

// Prefix starts every public line. A player's name has no space, so no player's line can start like this.
const Prefix = "[fairfrag] "

// The server drops all chat, the players' too, beyond 200 characters a second (BroadcastHandler.AllowsBroadcast).
// One line of 100 characters in each second leaves the other half to the players.
const (
	lineLength  = 100 - len(Prefix)
	sayInterval = 1200 * time.Millisecond
	maxAge      = 30 * time.Second // a line that has waited this long is dropped
)

// Wrap joins items with commas into lines that fit the chat. The first starts with head.
func Wrap(head string, items []string) []string {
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

// Queue holds public lines, and releases them slowly enough for the server's limit on chat.
type Queue struct {
	lines  []line
	saidAt time.Time
}

type line struct {
	text   string
	asker  int
	turn   int // how many of the asker's answers were waiting before this one
	queued time.Time
}

// announcer is the asker of an announcement.
const announcer = -1

// Answer queues lines behind the first answer of every other asker, so that nobody can crowd the others out.
// A line that is already waiting is not queued again.
func (q *Queue) Answer(now time.Time, asker int, lines []string) {
	turn := 0
	for _, l := range q.lines {
		if l.asker == asker {
			turn = l.turn + 1
		}
	}
	for _, text := range lines {
		q.insert(line{text, asker, turn, now})
	}
}

// Announce queues lines ahead of all answers, in place of the last announcement.
func (q *Queue) Announce(now time.Time, lines []string) {
	q.lines = slices.DeleteFunc(q.lines, func(l line) bool { return l.asker == announcer })
	for _, text := range lines {
		q.insert(line{text, announcer, -1, now})
	}
}

func (q *Queue) insert(added line) {
	at := slices.IndexFunc(q.lines, func(l line) bool { return l.turn > added.turn })
	if at < 0 {
		at = len(q.lines)
	}
	same := func(l line) bool { return l.text == added.text }
	if !slices.ContainsFunc(q.lines[:at], same) {
		q.lines = slices.Insert(slices.DeleteFunc(q.lines, same), at, added)
	}
}

// Next returns the line to say now, if there is one. Call Said when it has been sent.
func (q *Queue) Next(now time.Time) (string, bool) {
	q.lines = slices.DeleteFunc(q.lines, func(l line) bool { return now.Sub(l.queued) > maxAge })
	if due := q.Due(); due.IsZero() || now.Before(due) {
		return "", false
	}
	text := []rune(q.lines[0].text)
	q.lines = q.lines[1:]
	return Prefix + string(text[:min(len(text), lineLength)]), true
}

// Said records when the last line was sent.
func (q *Queue) Said(now time.Time) { q.saidAt = now }

// Due returns when the next line may be sent, or zero if the queue is empty.
func (q *Queue) Due() time.Time {
	if len(q.lines) == 0 {
		return time.Time{}
	}
	return q.saidAt.Add(sayInterval)
}

// The limit on chat does not apply to private lines, but each is a reliable message,
// and too many at once would overflow a slow client's connection.
const (
	whisperBurst    = 16
	whisperInterval = 200 * time.Millisecond
	maxWhispers     = 100 // lines for one player; more than the longest answer
)

// Whispers holds one player's private lines.
type Whispers struct {
	lines []string
	pace  *rate.Limiter
}

// NewWhispers returns an empty queue.
func NewWhispers() *Whispers {
	return &Whispers{pace: rate.NewLimiter(rate.Every(whisperInterval), whisperBurst)}
}

// Add queues an answer, unless too much is waiting already.
func (w *Whispers) Add(lines []string) {
	if len(w.lines)+len(lines) <= maxWhispers {
		w.lines = append(w.lines, lines...)
	}
}

// Take returns the lines that may be sent now, and when to call it again, which is zero if no line is left.
func (w *Whispers) Take(now time.Time) (lines []string, again time.Time) {
	n := 0
	for n < len(w.lines) && w.pace.AllowN(now, 1) {
		n++
	}
	if lines, w.lines = w.lines[:n], w.lines[n:]; len(w.lines) > 0 {
		again = now.Add(whisperInterval)
	}
	return lines, again
}
