package bridge

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

const (
	maxLine    = 2048
	maxPlayers = 128
)

// ErrMalformed marks input that the mutator would never send.
var ErrMalformed = errors.New("unreadable message")

// Message is a State or a Mutate; the other is nil.
type Message struct {
	State  *State
	Mutate *Mutate
	synced int // of a State: the last SYNC that the mutator had seen
}

// reader turns the mutator's lines into messages.
type reader struct{ lines *bufio.Reader }

func newReader(r io.Reader) reader { return reader{bufio.NewReaderSize(r, maxLine)} }

// line holds the fields of one line that have not been read yet. It keeps the first error, so that callers check only once.
type line struct {
	tag    string
	fields []string
	err    error
}

func (r reader) line() (*line, error) {
	raw, err := r.lines.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		return nil, fmt.Errorf("%w: a line is over the limit of %d bytes", ErrMalformed, maxLine)
	}
	if err != nil {
		return nil, err
	}
	fields := strings.Split(strings.TrimRight(string(raw), "\r\n"), "\t")
	return &line{tag: fields[0], fields: fields[1:]}, nil
}

func (l *line) text() string {
	if len(l.fields) == 0 {
		l.err = cmp.Or(l.err, errors.New("too few fields"))
		return ""
	}
	text, err := unescape(l.fields[0])
	l.fields, l.err = l.fields[1:], cmp.Or(l.err, err)
	return text
}

func (l *line) number() int {
	n, err := strconv.Atoi(l.text())
	if err != nil {
		l.err = cmp.Or(l.err, errors.New("a field is not a number"))
	}
	return n
}

// optionalNumber reads a number that a later revision added to the line. It returns zero if the line ends before it.
func (l *line) optionalNumber() int {
	if len(l.fields) == 0 {
		return 0
	}
	return l.number()
}

func (l *line) optionalSeconds() time.Duration {
	return time.Duration(l.optionalNumber()) * time.Second
}

// parseError returns the first error, if any. It names the line by its tag alone, because its fields can hold a secret or a key.
func (l *line) parseError() error {
	if l.err == nil {
		return nil
	}
	return fmt.Errorf("%w: %.8q: %w", ErrMalformed, l.tag, l.err)
}

func (l *line) unexpected() error {
	l.err = errors.New("not expected here")
	return l.parseError()
}

type hello struct {
	version, secret string
	revision        int
}

func (r reader) hello() (hello, error) {
	l, err := r.line()
	if err != nil {
		return hello{}, err
	}
	if l.tag != "HELLO" {
		return hello{}, l.unexpected()
	}
	h := hello{version: l.text(), secret: l.text(), revision: max(l.optionalNumber(), 1)}
	return h, l.parseError()
}

func (r reader) message() (Message, error) {
	l, err := r.line()
	if err != nil {
		return Message{}, err
	}
	switch l.tag {
	case "MUTATE":
		mutate := Mutate{Player: l.number(), Admin: l.number() == 1, Text: l.text(), Chat: l.optionalNumber() == 1}
		return Message{Mutate: &mutate}, l.parseError()
	case "STATE":
		synced, state := l.number(), parseStateLine(l)
		if err := l.parseError(); err != nil {
			return Message{}, err
		}
		state.Players, err = r.players()
		return Message{State: &state, synced: synced}, err
	}
	return Message{}, l.unexpected()
}

// ParseState reads one report of the mutator, from its STATE line to its END.
func ParseState(report string) (State, error) {
	m, err := newReader(strings.NewReader(report)).message()
	if err != nil || m.State == nil {
		return State{}, cmp.Or(err, ErrMalformed)
	}
	return *m.State, nil
}

func parseStateLine(l *line) State {
	s := State{Phase: l.text(), Map: l.text(), GameClass: l.text()}
	flags := l.text()
	s.TeamGame, s.VsBots, s.FreeSwitch = has(flags, 'T'), has(flags, 'V'), has(flags, 'S')
	s.TeamScores = [2]int{l.number(), l.number()}
	s.BetweenRounds, s.CanSwitch = has(flags, 'R'), has(flags, 'W')
	s.Played, s.TimeLimit, s.TimeLeft, s.GoalScore = l.optionalSeconds(), l.optionalSeconds(), l.optionalSeconds(), l.optionalNumber()
	if !slices.Contains([]string{"waiting", "playing", "ended"}, s.Phase) {
		l.err = cmp.Or(l.err, errors.New("unknown phase"))
	}
	return s
}

func (r reader) players() ([]Player, error) {
	var players []Player
	for {
		l, err := r.line()
		switch {
		case err != nil:
			return nil, err
		case l.tag == "END":
			return players, nil
		case l.tag != "P":
			return nil, l.unexpected()
		case len(players) == maxPlayers:
			return nil, fmt.Errorf("%w: a state is over the limit of %d players", ErrMalformed, maxPlayers)
		}
		players = append(players, parsePlayer(l))
		if err := l.parseError(); err != nil {
			return nil, err
		}
	}
}

func parsePlayer(l *line) Player {
	p := Player{ID: l.number(), Team: balancer.TeamAt(l.number())}
	flags := l.text()
	p.Bot, p.Spectator, p.Admin = has(flags, 'B'), has(flags, 'S'), has(flags, 'A')
	p.Movable, p.Carrier = has(flags, 'M'), has(flags, 'F')
	p.Score, p.Difficulty = l.number(), l.number()
	p.Key, p.GlobalID, p.Name = l.text(), l.text(), l.text()
	p.InVehicle, p.Switching, p.Switched = has(flags, 'V'), has(flags, 'W'), has(flags, 'H')
	p.Answer = Answer(l.optionalNumber())
	return p
}

func has(flags string, flag rune) bool { return strings.ContainsRune(flags, flag) }
