package storage

import "github.com/fairfrag/fairfrag/ranks/model"

// ResultRecord is a result as format 2 stores it. New fields go at the end of each function here.
type ResultRecord model.Result

// Fields implements Record.
func (r *ResultRecord) Fields(c *Codec) {
	fieldsUpToPlayers(c, (*model.Result)(r), entryFields)
	List(c, &r.Timeline, scorePointFields)
	List(c, &r.Events, eventFields)
}

func fieldsUpToPlayers(c *Codec, r *model.Result, entry func(*Codec, *model.Entry)) {
	Uint(c, &r.ID)
	c.Time(&r.Start)
	c.Word(&r.Server)
	c.Word(&r.Map)
	c.Word(&r.GameType)
	c.Flags(&r.PlayedOut, &r.TeamGame, &r.Exact, &r.Corrected)
	Uint(c, &r.Revision)
	Values(c, &r.DamagedLines, Uint)
	c.Number(&r.Seconds)
	c.Number(&r.ClockSeconds)
	Uint(c, &r.Winner)
	for side := range 2 {
		c.Number(&r.TeamScores[side])
		Uint(c, &r.Rounds[side])
	}
	Values(c, &r.Logged, func(c *Codec, s *model.Stat) { c.Word((*string)(s)) })
	List(c, &r.Players, entry)
}

func entryFields(c *Codec, e *model.Entry) {
	c.Word(&e.Key)
	c.Word(&e.Alias)
	c.Word(&e.Name)
	c.Flags(&e.Bot, &e.Counts, &e.Left, &e.Winner, &e.Helped)
	Uint(c, &e.Team)
	c.Number(&e.Score)
	c.Number(&e.Seconds)
	c.Number(&e.TeamSeconds[0])
	c.Number(&e.TeamSeconds[1])
	Uint(c, &e.Kills)
	Uint(c, &e.Deaths)
	Uint(c, &e.Suicides)
	List(c, &e.Spells, spellFields)
	List(c, &e.Weapons, weaponFields)
	counts(c, &e.Stats)
	counts(c, &e.Pickups)
	Values(c, &e.Victims, Uint)
}

func spellFields(c *Codec, s *model.Spell) {
	Uint(c, &s.Team)
	c.Number(&s.From)
	c.Number(&s.To)
	Int(c, &s.Difficulty)
	c.Number(&s.Score)
}

func weaponFields(c *Codec, w *model.WeaponUse) {
	c.Word(&w.Name)
	c.Word(&w.Mode)
	Uint(c, &w.Kills)
	Uint(c, &w.Deaths)
	Uint(c, &w.Shots)
	Uint(c, &w.Hits)
	Uint(c, &w.Damage)
}

func scorePointFields(c *Codec, p *model.ScorePoint) {
	c.Number(&p.Seconds)
	c.Number(&p.Scores[0])
	c.Number(&p.Scores[1])
}

func eventFields(c *Codec, e *model.Event) {
	c.Number(&e.Seconds)
	c.Word((*string)(&e.Kind))
	Uint(c, &e.Team)
	Int(c, &e.Player)
	c.Word(&e.Detail)
}
