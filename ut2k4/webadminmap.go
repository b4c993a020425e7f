package ut2k4

import (
	"hash/fnv"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
	"github.com/fairfrag/fairfrag/webadmin"
)

// gameClasses are the classes behind the names that WebAdmin shows.
var gameClasses = map[string]string{
	"DeathMatch": "XGame.xDeathMatch", "Team DeathMatch": "XGame.xTeamGame", "Capture the Flag": "XGame.xCTFGame",
	"Instagib CTF": "XGame.InstagibCTF", "Vehicle CTF": "XGame.xVehicleCTFGame", "Bombing Run": "XGame.xBombingRun",
	"Double Domination": "XGame.xDoubleDom", "Onslaught": "Onslaught.ONSOnslaughtGame", "Assault": "UT2k4Assault.ASGameInfo",
	"Last Man Standing": "BonusPack.xLastManStandingGame", "Mutant": "BonusPack.xMutantGame", "Invasion": "SkaarjPack.Invasion",
}

// webAdminMap works out, over the length of one map, what the players page does not say.
type webAdminMap struct {
	title    string
	started  bool
	ended    bool
	warmUp   answer // UTComp's
	free     answer // whether players may switch teams
	noVsBots answer
	mixed    bool // seen to be no humans-against-bots game
	hadBots  bool
	keptOut  bool // the game's own bots, by killbots before the start

	cannotSet  bool        // the account may not set the difficulty
	difficulty int         // what new bots get: the last that we set, or unknownDifficulty
	bots       map[int]int // difficulty by id
	globalIDs  map[string]string
	disputed   map[string]bool // names that two people have had
}

func newWebAdminMap(title string) webAdminMap {
	return webAdminMap{title: title, difficulty: unknownDifficulty, globalIDs: map[string]string{}, disputed: map[string]bool{}}
}

// doubt forgets what would be wrong if the map has restarted unseen.
// If it has not, the next page shows spawned players or scores.
func (m *webAdminMap) doubt() {
	m.started, m.ended, m.keptOut, m.warmUp, m.difficulty = false, false, false, notAsked, unknownDifficulty
}

// impostor is true once a player has had the name under which the console speaks.
func (m *webAdminMap) impostor() bool {
	_, seen := m.globalIDs[strings.ToLower(webadmin.Console)]
	return seen
}

// read turns a players page into a roster. log is the server's open stats log, or the zero value.
func (m *webAdminMap) read(page webadmin.Roster, log statslog.Live) roster {
	if page.Map != m.title || len(page.Players) == 0 {
		// An empty server is polled too seldom to see its map restart.
		*m = newWebAdminMap(page.Map)
	}
	r := roster{link: WebAdmin, mapName: text.Plain(page.Map), teamGame: page.TeamGame, gameType: log.GameType, freeSwitch: m.free == yes}
	if class, stock := gameClasses[page.Game]; stock || log.GameClass == "" {
		r.gameType = statslog.GameTypeOf(class)
		if !stock {
			r.gameType = statslog.GameType{Name: text.Plain(page.Game), Ranked: true}
		}
	}
	r.players = m.players(page)
	m.addKeys(r.players, log)

	// Everyone looks unspawned again between the rounds of Onslaught and Assault, hence the memory and the scores.
	spawned := slices.ContainsFunc(page.Players, func(p webadmin.Player) bool { return !p.Spectator && !p.Waiting && !p.Ready })
	scored := slices.ContainsFunc(page.Players, func(p webadmin.Player) bool { return p.Score != 0 })
	// A tournament's players stay "Ready" all match, so until the first point only the log can tell.
	allReady := !slices.ContainsFunc(page.Players, func(p webadmin.Player) bool { return !p.Spectator && !p.Ready })
	m.started = m.started || spawned || scored || (allReady && log.Started && listsSamePlayers(log, r.players))
	switch {
	case m.ended:
		r.phase = Ended
	case m.started && m.warmUp != yes:
		r.phase = Playing
	default:
		r.phase = Waiting
	}

	// Under ?VsBots=True humans are all blue and bots all red, and killbots would end that mode.
	humans, bots := r.humans(), r.bots()
	// It is without bots for a moment when a human joins, and the last bot outstays the last human.
	m.hadBots = m.hadBots || len(bots) > 0
	m.mixed = m.mixed || m.noVsBots == yes || onTeam(humans, balancer.Red) > 0 || onTeam(bots, balancer.Blue) > 0 ||
		(m.started && !m.hadBots && len(humans) > 0)
	r.vsBots = !m.mixed && (m.hadBots || len(humans) > 1)
	return r
}

func (m *webAdminMap) players(page webadmin.Roster) []player {
	players := make([]player, len(page.Players))
	known := m.bots
	m.bots = map[int]int{}
	for i, row := range page.Players {
		p := player{
			id: row.ID, name: text.Plain(row.Name), globalID: hash(row.GlobalID), team: balancer.Team(row.Team),
			score: float64(row.Score), bot: row.Bot, spectator: row.Spectator,
		}
		if p.id < 0 {
			sum := fnv.New32a()
			sum.Write([]byte(row.Name)) // names are unique at any one moment
			p.id = int(sum.Sum32() >> 1)
		}
		if p.bot {
			var seen bool
			if p.difficulty, seen = known[p.id]; !seen {
				p.difficulty = m.difficulty
			}
			m.bots[p.id] = p.difficulty
		}
		players[i] = p
	}
	return players
}

// addKeys gives players the keys that the log has under their names. The log can be behind, so it must
// list just who the page does, and a name that has changed hands on this map proves nothing.
func (m *webAdminMap) addKeys(players []player, log statslog.Live) {
	for _, p := range players {
		name := strings.ToLower(p.name)
		if before, seen := m.globalIDs[name]; seen && before != p.globalID {
			m.disputed[name] = true
		}
		m.globalIDs[name] = p.globalID
	}
	if !listsSamePlayers(log, players) {
		return
	}
	for i, p := range players {
		j := slices.IndexFunc(log.Players, func(logged statslog.LivePlayer) bool { return logged.Name == p.name })
		if j >= 0 && !p.bot && !m.disputed[strings.ToLower(p.name)] {
			players[i].key = log.Players[j].Key
		}
	}
}

func listsSamePlayers(log statslog.Live, players []player) bool {
	playing := slices.DeleteFunc(slices.Clone(players), func(p player) bool { return p.bot || p.spectator })
	return len(playing) > 0 && len(playing) == len(log.Players) && !slices.ContainsFunc(log.Players, func(logged statslog.LivePlayer) bool {
		return logged.Name != "" && !slices.ContainsFunc(playing, func(p player) bool { return p.name == logged.Name })
	})
}

// ownLog picks a server's log from those open in its folder: by port, or else by who is in it.
func ownLog(logs []statslog.Live, port int, players []player) statslog.Live {
	for _, fits := range []func(statslog.Live) bool{
		func(log statslog.Live) bool { return port != 0 && log.Port == port },
		func(log statslog.Live) bool { return listsSamePlayers(log, players) },
	} {
		if found := slices.DeleteFunc(slices.Clone(logs), func(log statslog.Live) bool { return !fits(log) }); len(found) == 1 {
			return found[0]
		}
	}
	return statslog.Live{}
}
