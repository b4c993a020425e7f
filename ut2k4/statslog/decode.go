package statslog

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/match"
)

var (
	errNoTag  = fmt.Errorf("%w: the line does not start with a time, a tab and a tag", ErrDamaged)
	errJoined = fmt.Errorf("%w: two lines are joined", ErrDamaged)
)

// decoder makes the event for one line. It reuses the kinds that make up nearly all of a log.
type decoder struct {
	zone      *time.Location
	colours   logtext.Colours
	score     Score
	teamScore TeamScore
	kill      Kill
	special   Special
	gameEvent GameEvent
	pickup    Pickup
	other     Other
}

// decode takes a line, and the tag and the rest that logtext.Split finds in it.
func (d *decoder) decode(text, tag, rest string) Event {
	f := fields{tag: tag, rest: rest}
	e := d.event(&f)
	if f.err == nil && f.rest == "" {
		return e
	}
	if strings.Contains(text, logtext.Hole) {
		return &Damaged{Err: match.ErrHole}
	}
	for first, second := range logtext.Halves(text) {
		if d.couldBeTwo(first, second) {
			return &Damaged{Err: errJoined}
		}
	}
	if f.err != nil {
		return &Damaged{Err: f.err}
	}
	return e
}

// couldBeTwo reports whether two texts are lines. Where the first has free text or has lost its end,
// the second must be of a known kind.
func (d *decoder) couldBeTwo(first, second string) bool {
	a, errA := d.probe(first)
	b, errB := d.probe(second)
	_, unknown := b.(*Other)
	return errB == nil && (!unknown || errA == nil && !hasFreeText(a))
}

// probe decodes a text without touching the events that d reuses.
func (d *decoder) probe(text string) (Event, error) {
	_, tag, rest := logtext.Split(text)
	f := fields{tag: tag, rest: rest}
	e := (&decoder{zone: d.zone}).event(&f)
	return e, f.err
}

// hasFreeText is true for the lines that can end in whatever someone has typed.
func hasFreeText(e Event) bool {
	switch e := e.(type) {
	case *Other:
		return e.Tag != "PP"
	case *Connect, *NewGame, *ServerInfo:
		return true
	}
	return false
}

// event leaves in f the fields that it has no use for.
func (d *decoder) event(f *fields) Event {
	switch f.tag {
	case "S":
		d.score = Score{Player: f.player(), Points: f.points(), Reason: f.word("a reason")}
		return &d.score
	case "K", "TK":
		d.kill = Kill{Killer: f.player(), DamageType: f.word("a damage type"), Victim: f.player(), TeamMate: f.tag == "TK"}
		f.skip(1) // the victim's weapon
		return &d.kill
	case "T":
		d.teamScore = TeamScore{Team: f.whole("a team"), Points: f.points(), Reason: f.word("a reason")}
		return &d.teamScore
	case "P":
		d.special = Special{Player: f.player(), Name: f.word("an event")}
		return &d.special
	case "I":
		d.pickup = Pickup{Player: f.player(), Class: f.word("a pickup")}
		return &d.pickup
	case "G":
		f.rest = d.colours.Remove(f.rest, nil)
		d.gameEvent = GameEvent{Name: f.word("an event"), Player: f.player(), Detail: logtext.Display(f.next())}
		return &d.gameEvent
	case "C":
		return &Connect{Player: f.player(), Key: f.hash()}
	case "D":
		return &Disconnect{Player: f.player()}
	case "PS":
		player := f.player()
		f.word("an address")
		f.word("the net speed")
		return &GlobalID{Player: player, ID: f.hash()}
	case "PA":
		return &Accuracy{Player: f.player(), Weapon: f.word("a weapon"), Shots: f.count(), Hits: f.count(), Damage: f.count()}
	case "BI":
		return &BotInfo{Player: f.player(), Difficulty: f.difficulty()}
	case "FF":
		if e := d.bridgeEvent(f); e != nil {
			return e
		}
	case "SG":
		return &StartGame{}
	case "EG":
		return endGame(f)
	case "NG":
		f.rest = d.colours.Remove(f.rest, wholeNewGame)
		return newGame(f, d.zone)
	case "SI":
		f.rest = d.colours.Remove(f.rest, wholeServerInfo)
		return serverInfo(f)
	default:
		if !logtext.IsTag(f.tag) {
			f.err = errNoTag
		}
	}
	d.other.Tag = f.tag
	return &d.other
}

// bridgeEvent returns nil for a kind of line that a later mutator has added.
func (d *decoder) bridgeEvent(f *fields) Event {
	switch kind := f.word("a kind"); kind {
	case "player", "bot":
		e := &Standing{Player: f.player(), Team: f.whole("a team"), Points: f.points(), Why: f.word("a reason"), Bot: kind == "bot"}
		if e.Bot {
			f.rest = d.colours.Remove(f.rest, nil)
			e.Difficulty, e.Name = f.difficulty(), logtext.Display(f.next())
		}
		return e
	case "teams":
		return &TeamStanding{Points: [2]float64{f.points(), f.points()}, Why: f.word("a reason")}
	case "helped":
		return &Helped{Player: f.player()}
	case "winner":
		return &Winner{Player: f.player()}
	}
	return nil
}

func endGame(f *fields) *EndGame {
	e := &EndGame{Reason: strings.ToLower(f.word("a reason"))}
	for {
		field, rest := logtext.CutTab(f.rest)
		player, err := strconv.Atoi(field)
		if next, _ := logtext.CutTab(rest); err != nil || logtext.IsTag(next) {
			return e
		}
		e.Players, f.rest = append(e.Players, player), rest
	}
}

func wholeNewGame(rest string) bool { return strings.Count(rest, "\t") == 7 }

func newGame(f *fields, zone *time.Location) *NewGame {
	clock := f.next()
	t, err := time.Parse("2006-1-2 15:4:5", clock)
	if err != nil {
		f.fail("a date and time", clock)
	}
	f.skip(1) // the zone, which is always 0
	e := &NewGame{WallClock: t, Map: logtext.Display(f.next())}
	e.Time = time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, zone)
	f.skip(2) // title, author
	if e.GameClass = logtext.Display(f.next()); e.GameClass == "" {
		f.fail("the game class", "")
	}
	f.skip(1) // the game's name, in the server's language
	for class := range strings.SplitSeq(strings.TrimPrefix(f.next(), "Mutators="), "|") {
		if class != "" {
			e.Mutators = append(e.Mutators, logtext.Display(class))
		}
	}
	return e
}

func wholeServerInfo(rest string) bool {
	pairs := rest[strings.LastIndexByte(rest, '\t')+1:]
	return strings.Count(rest, "\t") == 5 && strings.Count(pairs, `\`)%2 == 0
}

func serverInfo(f *fields) *ServerInfo {
	e := &ServerInfo{Name: logtext.Display(f.next()), Settings: Settings{}}
	f.skip(4) // zone, admin, email, address
	pairs := strings.Split(strings.TrimPrefix(f.next(), `\`), `\`)
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		e.Settings[strings.ToLower(logtext.Display(pairs[0]))] = logtext.Display(pairs[1])
	}
	return e
}

// fields reads the rest of a line from left to right. The first fault stays in err.
type fields struct {
	tag, rest string
	err       error
}

func (f *fields) next() (field string) {
	field, f.rest = logtext.CutTab(f.rest)
	return field
}

func (f *fields) skip(n int) {
	for range n {
		f.next()
	}
}

// word reads the name of a class or an event, which is printable ASCII.
func (f *fields) word(what string) string {
	n := 0
	for n < len(f.rest) && f.rest[n]-' ' <= '~'-' ' {
		n++
	}
	if n == 0 || n < len(f.rest) && f.rest[n] != '\t' {
		f.fail(what, f.next())
		return ""
	}
	word := f.rest[:n]
	f.rest = f.rest[min(n+1, len(f.rest)):]
	return word
}

// maxNumber is more than any one line awards or counts, and small enough for sums of them to be stored.
const maxNumber = 500_000

func (f *fields) points() float64 {
	s := f.next()
	digits, negative := strings.CutPrefix(s, "-")
	value, n := logtext.LeadingNumber(digits)
	if n == 0 || n != len(digits) || value > maxNumber {
		f.fail("the points", s)
	}
	if negative {
		return -value
	}
	return value
}

func (f *fields) whole(what string) int {
	switch s := f.rest; { // nearly all have one digit or two
	case len(s) > 1 && s[1] == '\t' && s[0]-'0' <= 9:
		f.rest = s[2:]
		return int(s[0] - '0')
	case len(s) > 2 && s[2] == '\t' && s[0]-'0' <= 9 && s[1]-'0' <= 9:
		f.rest = s[3:]
		return int(s[0]-'0')*10 + int(s[1]-'0')
	}
	s := f.next()
	n, err := strconv.Atoi(s)
	if err != nil {
		f.fail(what, s)
	}
	return n
}

func (f *fields) player() int { return f.whole("a player number") }

func (f *fields) count() int {
	n := f.whole("a count")
	if n > maxNumber {
		f.fail("a count", strconv.Itoa(n))
	}
	return max(n, 0)
}

// difficulty rounds a bot's skill, which the game may adjust by fractions.
func (f *fields) difficulty() int {
	skill, n := logtext.LeadingNumber(f.next())
	if n == 0 {
		return ranks.UnknownDifficulty
	}
	return min(int(math.Round(skill)), 7)
}

func (f *fields) fail(what, found string) {
	if f.err == nil {
		// Only the start is shown, for a damaged line may have a key in the wrong place.
		f.err = fmt.Errorf("%w: this %s line has %.12q where %s should be", ErrDamaged, f.tag, found, what)
	}
}

// hash returns the 32 hex digits that a field starts with, in lower case, or "". In place of a key, a bot has its name.
func (f *fields) hash() string {
	const size = 32
	s := f.next()
	switch {
	case len(s) < size:
	case strings.Trim(s[:size], "0123456789abcdefABCDEF") == "":
		return strings.Clone(strings.ToLower(s[:size]))
	case strings.ContainsFunc(s[:size], func(r rune) bool { return r < ' ' || r > '~' }):
		f.fail("a hash", "?")
	}
	return ""
}
