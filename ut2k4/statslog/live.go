package statslog

import (
	"slices"
	"time"
)

// Live is what a log that is being written says about its server. The game buffers its writes, so it can lag behind.
// Its maps and slices are shared: do not change them.
type Live struct {
	Port      int       // 0 if the file's name does not hold it
	Opened    time.Time // when the map loaded; it changes with each map
	Updated   time.Time // when the log last grew; an empty server and a crashed one both write nothing
	Server    string
	Map       string
	GameClass string
	GameType  GameType
	Settings  Settings
	Mutators  []string
	Started   bool // an SG line was seen
	WarmUp    bool // that start began Assault's practice round, or probably UTComp's warm-up
	Players   []LivePlayer
}

// LivePlayer is a human who is connected and not a spectator.
type LivePlayer struct {
	Number int
	// Name is empty for someone who came as a spectator, and for someone whom the game calls "Player" because their name was taken.
	Name  string
	Key   string // private; as in ranks.Entry
	Alias string // private; the Global ID, from OLStats only
}

// OwnLogs picks the logs of the server at address from all those in its folder. The neighbours are the addresses
// of the other servers that use the folder. If some logs have the server's port, it returns those, and byPort is true.
// Otherwise, as behind a router that changes the port, it returns every log that does not have a neighbour's port.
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
	m := l.sync()
	live := Live{
		Opened:    m.Game.Time,
		Server:    m.Server.Name,
		Map:       m.Game.Map,
		GameClass: m.Game.GameClass,
		GameType:  m.GameType(),
		Settings:  m.Server.Settings,
		Mutators:  m.Game.Mutators,
	}
	live.Started, live.WarmUp = m.InPlay()
	for _, human := range m.Humans() {
		live.Players = append(live.Players, LivePlayer(human))
	}
	return live
}
