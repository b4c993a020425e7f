package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// Clan is one [[clan]] table: it gives a clan a full name, or members who do not wear its tag.
type Clan struct {
	Tag     string   `toml:"tag"`
	Name    string   `toml:"name"`
	Members []string `toml:"members"`
}

// Season is one [[season]] table.
type Season struct {
	Name string `toml:"name"`
	From Date   `toml:"from"`
}

// Date is a day, or a time of day on it, by this machine's clock.
type Date time.Time

// UnmarshalText takes a date with or without quotes; the TOML decoder hands over the latter in RFC 3339.
func (d *Date) UnmarshalText(text []byte) error {
	for _, layout := range []string{"2006-1-2", "2006-1-2 15:04", time.RFC3339} {
		if t, err := time.Parse(layout, strings.ReplaceAll(strings.TrimSpace(string(text)), "/", "-")); err == nil {
			*d = Date(time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), 0, 0, time.Local))
			return nil
		}
	}
	return fmt.Errorf("%.40q is no date: write the year first, as in 2027-03-01", text)
}

// RankOptions are the settings that belong to the ranking.
func (c Config) RankOptions() ranks.Options {
	opts := ranks.Options{Rules: &ranks.Rules{
		RankMinGames: c.Balance.PlayerRankMinGames, InitialSkill: c.Balance.InitialPlayerSkill, RankBy: c.Balance.RankBy,
	}}
	for _, clan := range c.Clans {
		opts.Clans = append(opts.Clans, ranks.ClanRule(clan))
	}
	for _, season := range c.Seasons {
		opts.Seasons = append(opts.Seasons, ranks.Season{Name: season.Name, From: time.Time(season.From)})
	}
	return opts
}

func (c Config) validateRanking() error {
	if slices.ContainsFunc(c.Clans, func(clan Clan) bool { return clan.Tag == "" }) {
		return errors.New("a [[clan]] has no tag")
	}
	opts := c.RankOptions()
	if err := opts.Rules.Validate(); err != nil {
		return fmt.Errorf("[balance]: %w", err)
	}
	return model.ValidateSeasons(opts.Seasons)
}
