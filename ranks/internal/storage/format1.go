package storage

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// This file reads format 1, which the first release wrote. The buckets of starts and links,
// and the keys of the results, are the same in format 2.

func migrateFormat1(tx *Tx) {
	if settings, stored := tx.Settings(); stored {
		tx.PutSettings(settings)
	}
	tx.PutDecisions(tx.Decisions())

	results, found := tx.Bucket(resultsBucket), 0
	for r := range tx.results(MatchKey{}) {
		results.Put(KeyOf(r).text(), tx.Encode((*ResultRecord)(r)))
		found++
	}
	tx.ExpectResults(found)
	if results.create() {
		results.bolt.FillPercent = 1
	}

	const accounts = "lobby-accounts" // its values had no checksums
	if old := tx.Bucket(accounts).bolt; old != nil {
		tx.Fail(old.ForEach(func(key, value []byte) error {
			tx.Bucket(GuestPrefix+accounts).Put(string(key), bytes.Clone(value))
			return nil
		}))
	}
	tx.Bucket(MetaBucket).Put("rules", nil)
	tx.Bucket(MetaBucket).Put("summary", nil)
	tx.DeleteBuckets(func(name string) bool {
		return slices.Contains([]string{"personas", "merges", "hidden", "summary", accounts}, name)
	})
}

type format1Rules model.Rules

func (r *format1Rules) Fields(c *Codec) {
	Int(c, &r.RankMinGames)
	c.Number(&r.InitialSkill)
}

func (tx *Tx) format1Decisions(d *identity.Decisions) {
	for id := range tx.Bucket("hidden").From("") {
		d.Hidden[model.PlayerID(binary.BigEndian.Uint64(id))] = true
	}
	for id, value := range tx.Bucket("merges").From("") {
		into, _ := binary.Uvarint(value)
		d.MergedInto[model.PlayerID(binary.BigEndian.Uint64(id))] = model.PlayerID(into)
	}
}

// A format1Persona is one combination of key, alias and name, which results refer to by number.
type format1Persona model.Entry

func (p *format1Persona) Fields(c *Codec) {
	c.Text(&p.Key)
	c.Text(&p.Alias)
	c.Text(&p.Name)
}

// format1Flags reads a team from the two lowest bits, and the flags from those above.
func format1Flags(c *Codec, team *balancer.Team, flags ...*bool) {
	bits := c.readUint()
	*team = balancer.Team(bits & 3)
	for i, on := range flags {
		*on = bits&(4<<i) != 0
	}
}

func (tx *Tx) format1Result(key MatchKey, value []byte) *model.Result {
	c, r := &Codec{tx: tx, reading: true, data: value}, &model.Result{ID: key.ID}
	var offset int
	format1Flags(c, &r.Winner, &r.PlayedOut, &r.TeamGame)
	Int(c, &offset)
	r.Start = TimeIn(key.Start, offset)
	c.Text(&r.Server)
	c.Text(&r.Map)
	c.Text(&r.GameType)
	c.Number(&r.Seconds)
	c.Number(&r.TeamScores[0])
	c.Number(&r.TeamScores[1])
	Values(c, &r.Players, format1Entry)
	var last model.ScorePoint
	Values(c, &r.Timeline, func(c *Codec, p *model.ScorePoint) { // each point is stored as its difference from the last
		scorePointFields(c, p)
		p.Seconds = model.Round(last.Seconds + p.Seconds)
		p.Scores = [2]float64{model.Round(last.Scores[0] + p.Scores[0]), model.Round(last.Scores[1] + p.Scores[1])}
		last = *p
	})
	UpgradeFormat1(r)
	return r
}

// UpgradeFormat1 fills in the real length of a result of format 1, from the game's clock, which runs 10% fast.
func UpgradeFormat1(r *model.Result) { r.ClockSeconds = model.Round(r.Seconds / 1.1) }

func format1Entry(c *Codec, e *model.Entry) {
	c.tx.Bucket("personas").MustLoad(Key32(uint32(c.readUint())), (*format1Persona)(e))
	var oneSide bool
	format1Flags(c, &e.Team, &e.Bot, &e.Counts, &e.Left, &oneSide)
	c.Number(&e.Score)
	c.Number(&e.Seconds)
	if !oneSide {
		c.Number(&e.TeamSeconds[0])
		c.Number(&e.TeamSeconds[1])
	} else if e.Team != balancer.NoTeam {
		e.TeamSeconds[e.Team.Index()] = e.Seconds
	}
	Uint(c, &e.Kills)
	Uint(c, &e.Deaths)
	Uint(c, &e.Suicides)
}
