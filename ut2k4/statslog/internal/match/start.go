package match

import (
	"slices"

	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

// The longest waits before a start, in game seconds.
const (
	stockCountdown = 6  // four ticks of the game's timer, plus the stock logger's rounding
	bridgeHold     = 20 // the bridge can delay a start by this much
	finalCountdown = 15 // from the end of UTComp's warm-up to the real start
)

// MayWarmUp reports whether a server with this game class and these mutators may run UTComp's warm-up,
// which starts the match twice. WS3SPN is built on UTComp.
func MayWarmUp(gameClass string, mutators []string) bool {
	classes := append([]string{gameClass}, mutators...)
	return hasClass(classes, "utcomp") || hasClass(mutators, "ws3spn")
}

// startGame applies an SG line.
func (m *Match) startGame() {
	m.starts++
	m.warmUp = m.startsWarmUp()
	m.resetPlay(m.gameType.Name == "AS")
}

// resetPlay sets all scores to zero, because what came before was a warm-up or Assault's practice round.
func (m *Match) resetPlay(practice bool) {
	m.play = &play{from: m.now, practice: practice, teamsScoreKills: m.gameType.Name == "TDM"}
	m.play.knownTeamGame = m.gameType.known && m.gameType.Teams
	m.mod = newMod(&m.Header, m.now)
	for _, c := range m.all {
		c.restart(m.now)
	}
}

// startsWarmUp reports whether the SG line that is being applied begins a warm-up. The log does not say whether
// the warm-up is switched on. UTComp has it on by default, except in Assault, so it is assumed unless the log disproves it.
func (m *Match) startsWarmUp() bool {
	switch {
	case !MayWarmUp(m.Game.GameClass, m.Game.Mutators) || m.gameType.Name == "AS":
		return false
	case m.starts == 1:
		// A warm-up starts without waiting for players: it sets NetWait to 0 (UTComp_Warmup.InitializeWarmup).
		limit := float64(stockCountdown)
		if m.hasMutator("mutfairfrag") {
			limit += bridgeHold
		}
		return m.secondsWaited(m.now) <= limit
	case m.play != nil && m.play.clearedAt == m.now:
		// A vote to restart kills everyone and starts the warm-up again at once (UTComp_Warmup.SoftRestart).
		// At the end of a warm-up, a countdown lies between the deaths and the start.
		return true
	}
	return m.starts > 2 && !m.warmUp
}

// secondsWaited returns how long the server has had enough players to start.
// It counts from the second player's arrival, because some servers set MinNetPlayers to 2.
func (r *roster) secondsWaited(now float64) float64 {
	var arrivals []float64
	for _, c := range r.playing {
		arrivals = append(arrivals, c.joinedAt)
	}
	if len(arrivals) == 0 {
		return 0
	}
	slices.Sort(arrivals)
	return now - arrivals[min(1, len(arrivals)-1)]
}

// lostStart reports whether an event proves that the latest unreadable line was an SG line.
// Nobody kills or scores before the start, nor between the deaths that end a warm-up and the start that follows.
func (m *Match) lostStart(at float64, ev event.Event) bool {
	if _, isScore := ev.(*event.Score); !isScore && !isKill(ev) {
		return false
	}
	if !m.warmUp || m.play == nil {
		return m.starts == 0
	}
	cleared, damaged := m.play.clearedAt, m.lastUnreadable.at
	return cleared > m.play.from && damaged >= cleared && damaged < cleared+finalCountdown && at > damaged
}
