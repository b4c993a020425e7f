package statslog

import (
	"math"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
)

// decoder makes the event for one line. It reuses the kinds that make up nearly all of a log.
type decoder struct {
	zone      *time.Location
	latin1    bool // a line has shown that the log is not UTF-8
	score     Score
	teamScore TeamScore
	kill      Kill
	special   Special
	gameEvent GameEvent
	other     Other
}

func (d *decoder) decode(tag, rest string) (Event, error) {
	f := fields{tag: tag, rest: rest}
	var e Event
	switch tag {
	case "S":
		d.score = Score{Player: f.player(), Points: f.points(), Reason: f.next()}
		e = &d.score
	case "K", "TK":
		d.kill = Kill{Killer: f.player(), DamageType: f.next(), Victim: f.player(), TeamMate: tag == "TK"}
		e = &d.kill
	case "T":
		d.teamScore = TeamScore{Team: f.whole("a team"), Points: f.points(), Reason: f.next()}
		e = &d.teamScore
	case "P":
		d.special = Special{Player: f.player(), Name: f.next()}
		e = &d.special
	case "G":
		f.rest = d.withoutColours(rest, nil)
		d.gameEvent = GameEvent{Name: f.next(), Player: f.player(), Detail: display(f.next())}
		e = &d.gameEvent
	case "C":
		e = &Connect{Player: f.player(), Key: leadingHash(f.rest)}
	case "D":
		e = &Disconnect{Player: f.player()}
	case "PS":
		player := f.player()
		f.skip(2) // address, net speed
		e = &GlobalID{Player: player, ID: leadingHash(f.rest)}
	case "BI":
		e = &BotInfo{Player: f.player(), Difficulty: difficulty(f.next())}
	case "SG":
		e = &StartGame{}
	case "EG":
		e = endGame(rest)
	case "NG":
		f.rest = d.withoutColours(rest, wholeNewGame)
		e = newGame(&f, d.zone)
	case "SI":
		f.rest = d.withoutColours(rest, wholeServerInfo)
		e = serverInfo(&f)
	default:
		d.other.Tag = tag
		e = &d.other
	}
	return e, f.err
}

// difficulty rounds a bot's skill, which the game may adjust by fractions.
func difficulty(field string) int {
	skill, n := leadingNumber(field)
	if n == 0 {
		return ranks.UnknownDifficulty
	}
	return min(int(math.Round(skill)), 7)
}

func endGame(rest string) *EndGame {
	reason, _ := cutTab(rest)
	return &EndGame{Reason: strings.ToLower(display(reason))}
}

func wholeNewGame(rest string) bool { return strings.Count(rest, "\t") == 7 }

func newGame(f *fields, zone *time.Location) *NewGame {
	clock := f.next()
	opened, err := time.ParseInLocation("2006-1-2 15:4:5", clock, zone)
	if err != nil {
		f.fail("a date and time", clock)
	}
	f.skip(1) // the zone, which is always 0
	e := &NewGame{Time: opened, Map: display(f.next())}
	f.skip(2) // title, author
	if e.GameClass = display(f.next()); e.GameClass == "" {
		f.fail("the game class", "")
	}
	f.skip(1) // the game's name, in the server's language
	for class := range strings.SplitSeq(strings.TrimPrefix(f.next(), "Mutators="), "|") {
		if class != "" {
			e.Mutators = append(e.Mutators, display(class))
		}
	}
	return e
}

func wholeServerInfo(rest string) bool {
	pairs := rest[strings.LastIndexByte(rest, '\t')+1:]
	return strings.Count(rest, "\t") == 5 && strings.Count(pairs, `\`)%2 == 0
}

func serverInfo(f *fields) *ServerInfo {
	e := &ServerInfo{Name: display(f.next()), Settings: Settings{}}
	f.skip(4) // zone, admin, email, address
	pairs := strings.Split(strings.TrimPrefix(f.next(), `\`), `\`)
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		e.Settings[strings.ToLower(display(pairs[0]))] = display(pairs[1])
	}
	return e
}
