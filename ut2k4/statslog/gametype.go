package statslog

import (
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
)

// GameType is what a game class says about its matches.
type GameType struct {
	Name   string // short, such as "CTF"
	Teams  bool
	Ranked bool // false where the scores cannot be rebuilt from the log
	known  bool
}

// gameTypes is keyed by class name alone, for mods put their version in the package's.
var gameTypes = map[string]struct {
	name  string
	teams bool
}{
	"xdeathmatch":          {"DM", false},
	"deathmatch":           {"DM", false},
	"xlastmanstandinggame": {"LMS", false},
	"xmutantgame":          {"Mutant", false},
	"arenamaster":          {"ArenaMaster", false},
	"xteamgame":            {"TDM", true},
	"teamgame":             {"TDM", true},
	"xctfgame":             {"CTF", true},
	"ctfgame":              {"CTF", true},
	"xvehiclectfgame":      {"VCTF", true},
	"instagibctf":          {"iCTF", true},
	"xbombingrun":          {"BR", true},
	"xdoubledom":           {"DOM", true},
	"onsonslaughtgame":     {"ONS", true},
	"asgameinfo":           {"AS", true},
	"invasion":             {"Invasion", true},
	"teamarenamaster":      {"TAM", true},
	"freon":                {"Freon", true},
}

// GameTypeOf describes a game class such as "XGame.xCTFGame". An unknown one is named after its class,
// and Teams is a guess from that name; a Log improves on it with what the server reports.
func GameTypeOf(class string) GameType {
	name := class[strings.LastIndexByte(class, '.')+1:]
	lower := strings.ToLower(name)
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(lower, word) })
	}
	ranked := !mentions("invasion", "mutant")
	if stock, ok := gameTypes[lower]; ok {
		return GameType{Name: stock.name, Teams: stock.teams, Ranked: ranked, known: true}
	}
	if name == "" {
		name = class
	}
	return GameType{Name: name, Teams: mentions("team", "ctf", "onslaught", "assault", "freon", "clanarena"), Ranked: ranked}
}

// lastManStanding finds the survivor, who need not have the top score. The log does not say how many lives there are.
type lastManStanding struct {
	killer, victim *connection // of the latest death that left a line
	at             float64
}

// recently is how many game seconds before the end a survivor has probably scored.
const recently = 40

func (l *lastManStanding) handle(m *match, event Event) bool {
	switch e := event.(type) {
	case *Kill:
		l.victim, l.at = m.player(e.Victim), m.now
	case *Disconnect:
		l.victim, l.at = m.player(e.Player), m.now
	case *Score:
		if c := m.player(e.Player); c != nil && e.Reason == "frag" {
			l.killer, c.scoredAt = c, m.now
		}
	case *EndGame:
		if e.Reason == "lastman" && m.play.champion == nil {
			m.play.champion = l.survivor(m)
			m.play.botWon = m.play.champion == nil && m.hidesBots()
		}
	}
	return false
}

func (l *lastManStanding) survivor(m *match) *connection {
	switch {
	case !m.hidesBots():
		var best *connection
		for _, c := range m.all {
			if c.playing && (best == nil || c.deaths < best.deaths) {
				best = c
			}
		}
		return best
	case l.killer == nil || !l.killer.playing:
		return nil
	case l.killer.scoredAt == m.now, l.at == m.now && l.killer != l.victim && m.now-l.killer.scoredAt < recently:
		return l.killer
	}
	return nil
}

// assault counts rounds. The line for one that a bot has finished is not logged, but the teams take turns to attack.
type assault struct {
	over      bool          // a line has ended this round
	attackers balancer.Team // in this round, once a line has told
	unlogged  []float64     // when the rounds before that ended
}

func (a *assault) handle(m *match, event Event) bool {
	switch e := event.(type) {
	case *GameEvent:
		switch e.Name {
		case "AS_BeginRound":
			a.closeUnlogged(m)
			a.attackers = a.attackers.Other()
		case "AS_attackers_win":
			a.close(m, e.team(), e.team(), m.player(e.Player))
		case "AS_defenders_win":
			a.close(m, e.team().Other(), e.team(), nil)
		}
	case *EndGame:
		if e.PlayedOut() {
			a.closeUnlogged(m)
		}
	}
	return false
}

func (a *assault) closeUnlogged(m *match) {
	switch {
	case a.over, m.play.practice:
	case a.attackers == balancer.NoTeam:
		a.unlogged = append(a.unlogged, m.now)
	default:
		m.play.winRound(m.now, a.attackers, nil)
	}
	a.over = false
}

func (a *assault) close(m *match, attackers, winner balancer.Team, by *connection) {
	for i, at := range a.unlogged {
		if (len(a.unlogged)-i)%2 == 0 {
			m.play.winRound(at, attackers, nil)
		} else {
			m.play.winRound(at, attackers.Other(), nil)
		}
	}
	*a = assault{over: true, attackers: attackers}
	m.play.winRound(m.now, winner, by)
}
