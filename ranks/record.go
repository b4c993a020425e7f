package ranks

import (
	"cmp"
	"encoding/binary"
	"slices"

	"go.etcd.io/bbolt"

	"github.com/fairfrag/fairfrag/balancer"
)

// This file is format 1 of a stored result. Any change to it needs a new format number.

// A matchKey is a result's place in time order, and its key in the file.
type matchKey struct {
	start int64
	id    MatchID
}

func (r *Result) key() matchKey { return matchKey{r.Start.Unix(), r.ID} }

func (k matchKey) bytes() []byte {
	return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(make([]byte, 0, 16), uint64(k.start)), uint64(k.id))
}

func parseMatchKey(key []byte) matchKey {
	return matchKey{int64(binary.BigEndian.Uint64(key)), MatchID(binary.BigEndian.Uint64(key[8:]))}
}

func (k matchKey) compare(o matchKey) int {
	return cmp.Or(cmp.Compare(k.start, o.start), cmp.Compare(k.id, o.id))
}

// next is the lowest key above k.
func (k matchKey) next() matchKey {
	if k.id++; k.id == 0 {
		k.start++
	}
	return k
}

// The low two bits of both sets of flags hold a Team.
const (
	teamBits = 3

	flagPlayedOut = 1 << 2
	flagTeamGame  = 1 << 3

	flagBot     = 1 << 2
	flagCounts  = 1 << 3
	flagLeft    = 1 << 4
	flagOneSide = 1 << 5 // TeamSeconds follows from Team and Seconds
)

func oneSide(t balancer.Team, seconds float64) (split [2]float64) {
	if t != balancer.NoTeam {
		split[t-balancer.Red] = seconds
	}
	return split
}

// result writes r, with the number of each entry's persona in place of its key, alias and name.
func (e *encoder) result(r *Result, personas []uint32) {
	e.uint(uint64(r.Winner) | flag(r.PlayedOut, flagPlayedOut) | flag(r.TeamGame, flagTeamGame))
	e.int(int64(toMoment(r.Start).zone))
	e.text(r.Server)
	e.text(r.Map)
	e.text(r.GameType)
	e.number(r.Seconds)
	e.number(r.TeamScores[0])
	e.number(r.TeamScores[1])
	e.count(len(r.Players))
	for i := range r.Players {
		e.uint(uint64(personas[i]))
		e.entry(&r.Players[i])
	}
	e.count(len(r.Timeline))
	var last [3]milli
	for _, p := range r.Timeline {
		for i, v := range [3]milli{toMilli(p.Seconds), toMilli(p.Scores[0]), toMilli(p.Scores[1])} {
			e.milli(v - last[i])
			last[i] = v
		}
	}
}

func (e *encoder) entry(p *Entry) {
	split := oneSide(p.Team, p.Seconds)
	stayed := toMilli(split[0]) == toMilli(p.TeamSeconds[0]) && toMilli(split[1]) == toMilli(p.TeamSeconds[1])
	e.uint(uint64(p.Team) | flag(p.Bot, flagBot) | flag(p.Counts, flagCounts) | flag(p.Left, flagLeft) | flag(stayed, flagOneSide))
	e.number(p.Score)
	e.number(p.Seconds)
	if !stayed {
		e.number(p.TeamSeconds[0])
		e.number(p.TeamSeconds[1])
	}
	e.count(p.Kills)
	e.count(p.Deaths)
	e.count(p.Suicides)
}

// A record is a result as it is read back. Replays need only what decode gives; complete adds the rest.
type record struct {
	Result
	personas []uint32
	timeline decoder
}

// decode reuses r's slices.
func (r *record) decode(key, value []byte) error {
	d := unseal(key, value)
	if d.err != nil || len(key) != 16 {
		return errUnreadable
	}
	k, flags := parseMatchKey(key), d.uint()
	r.Result = Result{
		ID:        k.id,
		Winner:    d.team(flags),
		PlayedOut: flags&flagPlayedOut != 0,
		TeamGame:  flags&flagTeamGame != 0,
		Players:   r.Players,
	}
	r.Start = moment{k.start, int32(d.int())}.time()
	r.Server, r.Map, r.GameType = d.text(), d.text(), d.text()
	r.Seconds, r.TeamScores[0], r.TeamScores[1] = d.number(), d.number(), d.number()
	n := d.length()
	r.Players, r.personas = slices.Grow(r.Players[:0], n)[:n], slices.Grow(r.personas[:0], n)[:n]
	for i := range n {
		r.personas[i] = uint32(d.uint())
		d.entry(&r.Players[i])
	}
	r.timeline = d
	return d.err
}

func (d *decoder) team(flags uint64) balancer.Team {
	if flags&teamBits > uint64(balancer.Blue) {
		d.fail()
		return balancer.NoTeam
	}
	return balancer.Team(flags & teamBits)
}

func (d *decoder) entry(p *Entry) {
	flags := d.uint()
	*p = Entry{Team: d.team(flags), Bot: flags&flagBot != 0, Counts: flags&flagCounts != 0, Left: flags&flagLeft != 0}
	p.Score, p.Seconds = d.number(), d.number()
	if flags&flagOneSide != 0 {
		p.TeamSeconds = oneSide(p.Team, p.Seconds)
	} else {
		p.TeamSeconds[0], p.TeamSeconds[1] = d.number(), d.number()
	}
	p.Kills, p.Deaths, p.Suicides = int(d.uint()), int(d.uint()), int(d.uint())
}

// complete fills in keys, aliases, names and the timeline.
func (r *record) complete(personas *bbolt.Bucket) error {
	for i, number := range r.personas {
		p, err := readPersona(personas, number)
		if err != nil {
			return err
		}
		r.Players[i].Key, r.Players[i].Alias, r.Players[i].Name = p.key, p.alias, p.name
	}
	return r.decodeTimeline()
}

func (r *record) decodeTimeline() error {
	d := &r.timeline
	var at [3]milli
	for range d.length() {
		for i := range at {
			at[i] += d.milli()
		}
		r.Timeline = append(r.Timeline, ScorePoint{at[0].float(), [2]float64{at[1].float(), at[2].float()}})
	}
	return d.err
}

// readResult decodes one stored result in full.
func readResult(tx *bbolt.Tx, key, value []byte) (record, error) {
	var r record
	if err := r.decode(key, value); err != nil {
		return r, err
	}
	err := r.complete(tx.Bucket(personasBucket))
	return r, err
}

func findResult(tx *bbolt.Tx, key matchKey) (record, error) {
	return readResult(tx, key.bytes(), tx.Bucket(resultsBucket).Get(key.bytes()))
}

// storedKey finds a result's key by its ID.
func storedKey(starts *bbolt.Bucket, id MatchID) (key matchKey, found bool, err error) {
	idKey := key64(uint64(id))
	value := starts.Get(idKey)
	if value == nil {
		return key, false, nil
	}
	d := unseal(idKey, value)
	key = matchKey{d.int(), id}
	return key, true, d.err
}
