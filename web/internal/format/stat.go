package format

import (
	"cmp"
	"strconv"

	"github.com/fairfrag/fairfrag/ranks"
)

// statNames holds a count's name, and the title of whoever has the most.
var statNames = map[ranks.Stat]struct{ name, most string }{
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

// Stat names a count.
func Stat(stat ranks.Stat) string { return cmp.Or(statNames[stat].name, string(stat)) }

// Most names an award, a record or a best game.
func Most(stat ranks.Stat) string { return cmp.Or(statNames[stat].most, string(stat)) }

// Amount writes the value of an award, a record or a best game.
func Amount(stat ranks.Stat, value float64) string {
	if stat == ranks.Accuracy {
		return Percent(value)
	}
	return Score(value)
}

// The announcer's words: for each five kills in one life, and from two kills in quick succession.
var (
	spreeCalls     = []string{"Killing Spree", "Rampage", "Dominating", "Unstoppable", "Godlike", "Wicked Sick"}
	multiKillCalls = []string{"Double Kill", "Multi Kill", "Mega Kill", "Ultra Kill", "Monster Kill", "Ludicrous Kill", "Holy Shit"}
)

// Call is what the game's announcer says to a spree or a multi-kill of so many kills, if anything.
func Call(stat ranks.Stat, kills int) string {
	switch {
	case stat == ranks.BestSpree && kills >= 5:
		return spreeCalls[min(kills/5, len(spreeCalls))-1]
	case stat == ranks.BestMultiKill && kills >= 2:
		return multiKillCalls[min(kills-1, len(multiKillCalls))-1]
	}
	return ""
}

// Duration writes a long time in the unit that suits it.
func Duration(seconds float64) string {
	if minutes := int(seconds / 60); minutes < 120 {
		return Plural(minutes, "minute", "minutes")
	}
	return Count(int(seconds/3600)) + " hours"
}

// Ratio writes kills per death.
func Ratio(kills, deaths int) string {
	return strconv.FormatFloat(float64(kills)/float64(max(deaths, 1)), 'f', 2, 64)
}
