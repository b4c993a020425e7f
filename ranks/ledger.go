package ranks

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"sort"

	"go.etcd.io/bbolt"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// A ledger is everything that follows from the results, applied in time order.
type ledger struct {
	rules Rules
	brief bool // built only to be summarised: no chances, ratings by game type, clans or journal
	decisions
	identities
	model *rating.Model

	matches   []match
	labels    labels
	gameTypes map[label]*gameType
	all       gameType // all game types together; lists no matches
	journal   journal

	clans clans
	// clock counts the times that the ledger has moved. Lists and indexes note its value when they catch up,
	// and then need to look only at the players and clans touched since.
	clock   uint32
	touched []uint32 // by player index
	boards  map[boardKey]*board
	search  searchIndex

	scratch scratch
}

// A match is what lists show of a result.
type match struct {
	id                        MatchID
	start                     moment
	seconds                   float64
	teamScores                [2]float64
	seats                     []seat // one for each entry
	server, mapName, gameType label
	best                      seat
	bestPersona               uint32
	humans                    uint16
	redChance                 uint16 // in ten-thousandths; zero for none
	playedOut, teamGame       bool
	winner                    balancer.Team
}

func (m *match) key() matchKey { return matchKey{m.start.unix, m.id} }

// A seat is who was behind one entry, and on which side. It is zero for a bot.
type seat uint32

const seatCounts = 1 << 2

func newSeat(p *player, e *Entry) seat {
	return seat(p.index+1)<<3 | seat(flag(e.Counts, seatCounts)) | seat(e.Team)
}

func (s seat) counts() bool { return s&seatCounts != 0 }

func (s seat) team() balancer.Team { return balancer.Team(s & teamBits) }

func (l *ledger) seated(s seat) *player {
	if s == 0 {
		return nil
	}
	return l.players[s>>3-1]
}

// newSeats gives the next match the room after the last one's seats. Small lasting allocations would lie
// scattered among the garbage, and keep far more memory in use than they fill.
func (l *ledger) newSeats(n int) []seat {
	const block = 4 * maxEntries
	var spare []seat
	if len(l.matches) > 0 {
		last := l.matches[len(l.matches)-1].seats
		spare = last[len(last):]
	}
	if cap(spare) < n {
		spare = make([]seat, 0, block)
	}
	clear(spare[:n]) // a match that was taken back may have been here
	return spare[:n]
}

// position is the index of the first match at or after key.
func (l *ledger) position(key matchKey) int {
	return sort.Search(len(l.matches), func(i int) bool { return l.matches[i].key().compare(key) >= 0 })
}

// A label stands for the name of a server, a map or a game type.
type label uint32

type labels struct {
	text   []string
	byText map[string]label
}

func (t *labels) of(text string) label {
	n, known := t.byText[text]
	if !known {
		n = label(len(t.text))
		t.text, t.byText[text] = append(t.text, text), n
	}
	return n
}

type gameType struct {
	label    label
	matches  []uint32
	fairness fairness
}

// gameType finds one by its name, or gives nil.
func (l *ledger) gameType(name string) *gameType {
	if name == "" {
		return &l.all
	}
	if label, known := l.labels.byText[name]; known {
		return l.gameTypes[label]
	}
	return nil
}

func buildLedger(tx *bbolt.Tx, rules Rules, clans []ClanRule, brief bool) (*ledger, error) {
	d, err := readDecisions(tx)
	if err != nil {
		return nil, err
	}
	for id := range d.hidden {
		d.hidden[d.survivor(id)] = true
	}
	l := &ledger{
		rules: rules, brief: brief, decisions: d, identities: newIdentities(), model: new(rating.Model), clans: newClans(clans),
		labels: labels{byText: map[string]label{}}, gameTypes: map[label]*gameType{}, boards: map[boardKey]*board{}, clock: 1,
	}
	links := tx.Bucket(linksBucket)
	if err := links.ForEach(func(alias, _ []byte) error { return l.relink(links, string(alias)) }); err != nil {
		return nil, err
	}
	if err := l.replay(tx); err != nil {
		return nil, err
	}
	return l, nil
}

// lateness is how many matches must be taken back to let the pending changes in; math.MaxInt asks for a rebuild.
func (l *ledger) lateness(pending []change) (late int) {
	for _, c := range pending {
		if c.rebuild {
			return math.MaxInt
		}
		if c.from != nil {
			late = max(late, len(l.matches)-l.position(*c.from))
		}
	}
	return late
}

func (l *ledger) canFollow(pending []change) bool { return l.lateness(pending) <= len(l.journal) }

// follow takes in pending changes that are no later than the journal reaches.
func (l *ledger) follow(tx *bbolt.Tx, pending []change) error {
	for _, c := range pending {
		if c.alias != "" {
			if err := l.relink(tx.Bucket(linksBucket), c.alias); err != nil {
				return err
			}
		}
	}
	if !slices.ContainsFunc(pending, func(c change) bool { return c.from != nil }) {
		return nil
	}
	l.clock++
	if err := l.rewind(l.lateness(pending)); err != nil {
		return err
	}
	return l.replay(tx)
}

// replay applies the stored results that follow the ledger's last.
func (l *ledger) replay(tx *bbolt.Tx) error {
	var from matchKey
	if n := len(l.matches); n > 0 {
		from = l.matches[n-1].key().next()
	}
	results, personas := tx.Bucket(resultsBucket), tx.Bucket(personasBucket)
	total := int(results.Sequence())
	l.matches = slices.Grow(l.matches, max(min(total, int(tx.Size())/16)-len(l.matches), 0)) // total has no checksum
	var r record
	var previous []byte
	c := results.Cursor()
	for key, value := c.Seek(from.bytes()); key != nil; key, value = c.Next() {
		if bytes.Compare(previous, key) >= 0 {
			return errUnreadable
		}
		previous = key
		if err := r.decode(key, value); err != nil {
			return err
		}
		if err := l.meet(personas, r.personas); err != nil {
			return err
		}
		if err := l.apply(&r, !l.brief && total-len(l.matches) <= rewindLimit); err != nil {
			return err
		}
		if len(l.matches)%2048 == 0 {
			releasePages(tx)
		}
	}
	if len(l.matches) != total {
		return fmt.Errorf("%w (%d of %d results found)", ErrDamaged, len(l.matches), total)
	}
	l.journal = l.journal.trimmed()
	releasePages(tx)
	return nil
}

func (l *ledger) touch(p *player) {
	l.touched[p.index] = l.clock
	if p.clan != nil {
		l.clans.touched[p.clan.index] = l.clock
	}
}
