package statslog

import (
	"slices"
	"time"
)

// Live is what a log that is being written says of its server. The game buffers its writes, so it can be behind.
// Its maps and slices are shared: do not change them.
type Live struct {
	Port      int       // 0 if the file's name does not hold it
	Opened    time.Time // when the map loaded; it changes with each map
	Updated   time.Time // when the log last grew. That of an empty server is silent, and so is that of a crashed one.
	Server    string
	Map       string
	GameClass string
	GameType  GameType
	Settings  Settings
	Mutators  []string
	Started   bool // an SG line was seen
	WarmUp    bool // but this is Assault's practice round or, unless the admin has switched it off, UTComp's warm-up
	Players   []LivePlayer
}

// LivePlayer is a human who is connected and not a spectator.
type LivePlayer struct {
	Number int
	// Name is empty for someone who came as a spectator, and for the "Player" of a taken name: neither says who it is.
	Name  string
	Key   string // private; as in ranks.Entry
	Alias string // private; the Global ID, from OLStats only
}

// OwnLogs picks the logs of the server at address from those in its folder. They are the ones with its port, and then
// byPort is true. If there are none, as behind a router that changes the port, any log may be its own
// unless it has the port of one of the neighbours, which are the addresses of the other servers in that folder.
func OwnLogs(logs []Live, address string, neighbours ...string) (own []Live, byPort bool) {
	var unclaimed []Live
	for _, log := range logs {
		hasPort := func(address string) bool { return log.Port != 0 && log.Port == AddressPort(address) }
		if hasPort(address) {
			own = append(own, log)
		} else if !slices.ContainsFunc(neighbours, hasPort) {
			unclaimed = append(unclaimed, log)
		}
	}
	if len(own) > 0 {
		return own, true
	}
	return unclaimed, false
}

func (l *Log) live() Live {
	l.sync()
	live := Live{
		Opened:    l.game.Time,
		Server:    l.server.Name,
		Map:       l.game.Map,
		GameClass: l.game.GameClass,
		GameType:  l.gameType,
		Settings:  l.server.Settings,
		Mutators:  l.game.Mutators,
		Started:   l.play != nil,
		WarmUp:    l.play != nil && (l.play.practice || l.warmUp),
	}
	live.GameType.Teams = l.hasTeams()
	for _, c := range l.all {
		if key := c.identifier(); c.playing && !c.isBot() && key != "" {
			player := LivePlayer{Number: c.number, Key: key, Alias: c.alias}
			if c.shownAs == c.name {
				player.Name = c.name
			}
			live.Players = append(live.Players, player)
		}
	}
	return live
}
