package statslog

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/match"
)

var (
	errNoTag  = fmt.Errorf("%w: the line does not start with a time, a tab and a tag", ErrDamaged)
	errJoined = fmt.Errorf("%w: two lines are joined", ErrDamaged)
)

// decoder turns one line into an event. To save allocations, it reuses the events of the kinds that make up nearly all of a log.
type decoder struct {
	zone      *time.Location
	colours   logtext.Colours
	score     Score
	teamScore TeamScore
	kill      Kill
	special   Special
	gameEvent GameEvent
	pickup    Pickup
	accuracy  Accuracy
	other     Other
}

// decode returns the event for a line. The tag and the rest are what logtext.CutHead returns for it.
func (d *decoder) decode(text, tag, rest string) Event {
	f := fields{tag: tag, rest: rest}
	e := d.event(&f)
	if f.err == nil && f.rest == "" {
		return e
	}
	if strings.Contains(text, logtext.Hole) {
		return &Damaged{Err: match.ErrHole}
	}
	for first, second := range logtext.Splits(text) {
		if d.areTwoLines(first, second) {
			return &Damaged{Err: errJoined}
		}
	}
	if f.err != nil {
		return &Damaged{Err: f.err}
	}
	return e
}

// areTwoLines reports whether two parts of one line can each be a line. If the first ends in free text
// or is cut off, the second must have a known tag.
func (d *decoder) areTwoLines(first, second string) bool {
	a, errA := d.decodeAside(first)
	b, errB := d.decodeAside(second)
	_, unknown := b.(*Other)
	return errB == nil && (!unknown || errA == nil && !hasFreeText(a))
}

// decodeAside decodes a line without overwriting the events that d reuses.
func (d *decoder) decodeAside(text string) (Event, error) {
	_, tag, rest := logtext.CutHead(text)
	f := fields{tag: tag, rest: rest}
	e := (&decoder{zone: d.zone}).event(&f)
	return e, f.err
}

// hasFreeText reports whether a line can end in text that someone has typed.
func hasFreeText(e Event) bool {
	switch e := e.(type) {
	case *Other:
		return e.Tag != "PP"
	case *Connect, *NewGame, *ServerInfo:
		return true
	}
	return false
}

// event decodes the fields of a line. Any that it does not use stay in f.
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
		d.teamScore = TeamScore{Team: f.integer("a team"), Points: f.points(), Reason: f.word("a reason")}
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
		d.accuracy = Accuracy{Player: f.player(), Weapon: f.word("a weapon"), Shots: f.count(), Hits: f.count(), Damage: f.count()}
		return &d.accuracy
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
		f.rest = d.colours.Remove(f.rest, hasAllNewGameFields)
		return newGame(f, d.zone)
	case "SI":
		f.rest = d.colours.Remove(f.rest, hasAllServerInfoFields)
		return serverInfo(f)
	default:
		if !logtext.IsTag(f.tag) {
			f.err = errNoTag
		}
	}
	d.other.Tag = f.tag
	return &d.other
}

// bridgeEvent decodes an FF line. It returns nil for a kind that a later version of the mutator has added.
func (d *decoder) bridgeEvent(f *fields) Event {
	switch kind := f.word("a kind"); kind {
	case "player", "bot":
		e := &Standing{Player: f.player(), Team: f.integer("a team"), Points: f.points(), Why: f.word("a reason"), Bot: kind == "bot"}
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

func hasAllNewGameFields(rest string) bool { return strings.Count(rest, "\t") == 7 }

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

func hasAllServerInfoFields(rest string) bool {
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
