package ut2k4

import (
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
	"github.com/fairfrag/fairfrag/webadmin"
)

// gameClasses maps the name that WebAdmin shows for each stock game type to its class.
var gameClasses = map[string]string{
	"DeathMatch": "XGame.xDeathMatch", "Team DeathMatch": "XGame.xTeamGame", "Capture the Flag": "XGame.xCTFGame",
	"Instagib CTF": "XGame.InstagibCTF", "Vehicle CTF": "XGame.xVehicleCTFGame", "Bombing Run": "XGame.xBombingRun",
	"Double Domination": "XGame.xDoubleDom", "Onslaught": "Onslaught.ONSOnslaughtGame", "Assault": "UT2k4Assault.ASGameInfo",
	"Last Man Standing": "BonusPack.xLastManStandingGame", "Mutant": "BonusPack.xMutantGame", "Invasion": "SkaarjPack.Invasion",
}

// defaultTimeLimit is the game's default, in minutes.
const defaultTimeLimit = 20

// webAdminMap turns WebAdmin's players pages into rosters. It keeps what it has learnt of the current map,
// because a page does not show the phase, the time or the bots' difficulty.
type webAdminMap struct {
	title       string
	lastWaiting time.Time // when the match was last seen before its start
	started     bool
	ended       bool
	warmUp      consoleAnswer // whether UTComp's warm-up is running
	freeSwitch  consoleAnswer // whether players may switch to either team
	vsBotsOff   consoleAnswer // whether bPlayersVsBots is false
	notVsBots   bool          // the console or the teams have shown that humans do not play against bots
	hadBots     bool
	gameBotsOff bool // turnGameBotsOff has run

	setDenied   bool              // the account may not set the difficulty
	difficulty  int               // of new bots: the last one set, or referee.UnknownDifficulty
	bots        map[int]int       // difficulty by id
	globalIDs   map[string]string // by lower-case name
	reusedNames map[string]bool   // names that two people have had
}

func newWebAdminMap(title string) webAdminMap {
	return webAdminMap{title: title, difficulty: referee.UnknownDifficulty, globalIDs: map[string]string{}, reusedNames: map[string]bool{}}
}

// forgetProgress is called after a failed request, during which the map may have restarted.
// If it has not, the next page shows spawned players or scores.
func (m *webAdminMap) forgetProgress() {
	m.started, m.ended, m.gameBotsOff, m.warmUp, m.difficulty = false, false, false, notAsked, referee.UnknownDifficulty
}

// consoleNameTaken is true once a player has had the console's name, and so could fake its lines.
func (m *webAdminMap) consoleNameTaken() bool {
	_, seen := m.globalIDs[strings.ToLower(webadmin.Console)]
	return seen
}

// read turns a players page into a roster. log is the server's open stats log, or the zero value.
func (m *webAdminMap) read(now time.Time, page webadmin.Roster, log statslog.Live) referee.Roster {
	if page.Map != m.title || len(page.Players) == 0 {
		// An empty server is polled too seldom to see its map restart.
		*m = newWebAdminMap(page.Map)
	}
	gameType := log.GameType
	if class, stock := gameClasses[page.Game]; stock {
		gameType = statslog.GameTypeOf(class)
	} else if log.GameClass == "" {
		gameType = statslog.GameType{Name: text.Plain(page.Game), Ranked: true}
	}
	r := referee.Roster{
		Map: text.Plain(page.Map), MapIsTitle: true, GameType: gameType.Name,
		Unranked: !gameType.Ranked, TeamGame: page.TeamGame, FreeSwitch: m.freeSwitch == yes,
	}
	r.Players = m.players(page)
	m.addKeys(r.Players, log)

	// Everyone looks unspawned again between the rounds of Onslaught and Assault, so m.started
	// is never unset here, and scores count as a sign of the start too.
	spawned := slices.ContainsFunc(page.Players, func(p webadmin.Player) bool { return !p.Spectator && !p.Waiting && !p.Ready })
	scored := slices.ContainsFunc(page.Players, func(p webadmin.Player) bool { return p.Score != 0 })
	// A tournament's players stay "Ready" all match, so until the first point only the log can tell.
	allReady := !slices.ContainsFunc(page.Players, func(p webadmin.Player) bool { return !p.Spectator && !p.Ready })
	m.started = m.started || spawned || scored || (allReady && log.Started && listsSamePlayers(log, r.Players))
	switch {
	case m.ended:
		r.Phase = Ended
	case m.started && m.warmUp != yes:
		r.Phase = Playing
	default:
		r.Phase, m.lastWaiting = Waiting, now
	}
	// The page shows no clock. Without a log, assume the default limit. If the start was not seen, assume that the end is near.
	minutes, err := strconv.Atoi(log.Settings.Get("TimeLimit"))
	if err != nil {
		minutes = defaultTimeLimit
	}
	r.EndIsNear = minutes > 0 && now.After(m.lastWaiting.Add(time.Duration(minutes)*time.Minute-offerCutoff))

	// Under ?VsBots=True humans are all blue and bots all red, and killbots would end that mode.
	humans, bots := r.Humans(), r.Bots()
	// Such a game is without bots for a moment when a human joins, and its last bot stays after the last human has left.
	m.hadBots = m.hadBots || len(bots) > 0
	m.notVsBots = m.notVsBots || m.vsBotsOff == yes || referee.OnTeam(humans, balancer.Red) > 0 || referee.OnTeam(bots, balancer.Blue) > 0 ||
		(m.started && !m.hadBots && len(humans) > 0)
	r.VsBots = !m.notVsBots && (m.hadBots || len(humans) > 1)
	return r
}

func (m *webAdminMap) players(page webadmin.Roster) []referee.Player {
	players := make([]referee.Player, len(page.Players))
	known := m.bots
	m.bots = map[int]int{}
	for i, row := range page.Players {
		p := referee.Player{
			ID: row.ID, Name: text.Plain(row.Name), GlobalID: parseHash(row.GlobalID), Team: balancer.Team(row.Team),
			Score: float64(row.Score), Bot: row.Bot, Spectator: row.Spectator,
		}
		if p.ID < 0 {
			sum := fnv.New32a()
			sum.Write([]byte(row.Name)) // names are unique at any one moment
			p.ID = int(sum.Sum32() >> 1)
		}
		if p.Bot {
			var seen bool
			if p.Difficulty, seen = known[p.ID]; !seen {
				p.Difficulty = m.difficulty
			}
			m.bots[p.ID] = p.Difficulty
		}
		players[i] = p
	}
	return players
}

// addKeys gives players the keys that the log has under their names. The log can be behind, so it must
// list exactly the page's players. A name that two people have had on this map gets no key.
func (m *webAdminMap) addKeys(players []referee.Player, log statslog.Live) {
	for _, p := range players {
		name := strings.ToLower(p.Name)
		if before, seen := m.globalIDs[name]; seen && before != p.GlobalID {
			m.reusedNames[name] = true
		}
		m.globalIDs[name] = p.GlobalID
	}
	if !listsSamePlayers(log, players) {
		return
	}
	for i, p := range players {
		j := slices.IndexFunc(log.Players, func(logged statslog.LivePlayer) bool { return logged.Name == p.Name })
		if j >= 0 && !p.Bot && !m.reusedNames[strings.ToLower(p.Name)] {
			players[i].Key = log.Players[j].Key
		}
	}
}
