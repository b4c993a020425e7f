package web

import (
	"html/template"
	"time"

	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/markup"
)

// templateFuncs returns the functions that templates can call.
func (v *renderer) templateFuncs(files assets) template.FuncMap {
	links := markup.Links(v.link)
	return template.FuncMap{
		// Addresses
		"link":      v.link,
		"asset":     func(name string) (string, error) { path, err := files.path(name); return v.link(path), err },
		"playerURL": links.PlayerURL,
		"matchURL":  links.MatchURL,
		"clanURL":   links.ClanURL,

		// Plain text
		"ago":          func(t time.Time) string { return format.Ago(t, v.now()) },
		"announcement": format.Announcement,
		"awardName":    format.AwardName,
		"clock":        format.Clock,
		"count":        format.Count,
		"date":         format.Date,
		"dateTime":     format.DateTime,
		"decimal":      format.Decimal,
		"duration":     format.Duration,
		"longDate":     format.LongDate,
		"percent":      format.Percent,
		"percentOf":    format.PercentOf,
		"plural":       format.Plural,
		"score":        format.Score,
		"statName":     format.StatName,
		"statValue":    format.StatValue,
		"wdl":          format.WinsDrawsLosses,
		"whole":        format.Whole,

		// HTML
		"accuracyCells": markup.AccuracyCells,
		"bar":           markup.Bar,
		"chip":          markup.Chip,
		"clanCrest":     markup.ClanCrest,
		"crest":         markup.Crest,
		"form":          markup.Form,
		"matchHeading":  links.MatchHeading,
		"name":          markup.Name,
		"odds":          markup.Odds,
		"opponent":      links.Opponent,
		"player":        links.Player,
		"playerRef":     links.PlayerRef,
		"ratingChange":  markup.RatingChange,
		"result":        markup.Result,
		"weaponHeading": markup.WeaponHeading,
		"weaponRows":    markup.WeaponRows,
	}
}
