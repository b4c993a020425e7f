package format

import (
	"cmp"

	"github.com/fairfrag/fairfrag/ranks"
)

// statNames holds the name of each statistic, and that of the award for the highest.
var statNames = map[ranks.Stat]struct{ name, award string }{
	ranks.Score:          {"Score", "Top score"},
	ranks.Kills:          {"Kills", "Most kills"},
	ranks.Accuracy:       {"Accuracy", "Best aim"},
	ranks.Captures:       {"Captures", "Most captures"},
	ranks.Assists:        {"Assists", "Most assists"},
	ranks.Returns:        {"Flag returns", "Most returns"},
	ranks.Goals:          {"Goals", "Most goals"},
	ranks.NodesBuilt:     {"Nodes built", "Most nodes built"},
	ranks.NodesDestroyed: {"Nodes destroyed", "Most nodes destroyed"},
	ranks.Cores:          {"Cores destroyed", "Most cores destroyed"},
	ranks.Objectives:     {"Objectives", "Most objectives"},
	ranks.RoundsWon:      {"Rounds won", "Most rounds won"},
	ranks.FirstBlood:     {"First blood", "First blood"},
	ranks.Headshots:      {"Headshots", "Most headshots"},
	ranks.Sprees:         {"Sprees", "Most sprees"},
	ranks.MultiKills:     {"Multi-kills", "Most multi-kills"},
	ranks.BestSpree:      {"Longest spree", "Longest spree"},
	ranks.BestMultiKill:  {"Best multi-kill", "Best multi-kill"},
}

// StatName returns the name of a statistic, such as "Captures".
func StatName(stat ranks.Stat) string { return cmp.Or(statNames[stat].name, string(stat)) }

// AwardName returns the name of an award, a record or a best game, such as "Most captures".
func AwardName(stat ranks.Stat) string { return cmp.Or(statNames[stat].award, string(stat)) }

// StatValue writes the value of an award, a record or a best game.
func StatValue(stat ranks.Stat, value float64) string {
	if stat == ranks.Accuracy {
		return Percent(value)
	}
	return Score(value)
}

// What the game's announcer says after every five kills in one life, and after two or more kills in quick succession.
var (
	spreeNames     = []string{"Killing Spree", "Rampage", "Dominating", "Unstoppable", "Godlike", "Wicked Sick"}
	multiKillNames = []string{"Double Kill", "Multi Kill", "Mega Kill", "Ultra Kill", "Monster Kill", "Ludicrous Kill", "Holy Shit"}
)

// Announcement returns what the game's announcer calls a spree or a multi-kill of so many kills, or "" if it has no name.
func Announcement(stat ranks.Stat, kills int) string {
	switch {
	case stat == ranks.BestSpree && kills >= 5:
		return spreeNames[min(kills/5, len(spreeNames))-1]
	case stat == ranks.BestMultiKill && kills >= 2:
		return multiKillNames[min(kills-1, len(multiKillNames))-1]
	}
	return ""
}
