package statslog

import (
	"slices"
	"strings"
)

// In game seconds.
const (
	countdown   = 6  // four ticks of the game's timer, and the stock logger's rounding
	longestHold = 20 // by which the bridge can put off a start
)

// inWarmUp is true before the second SG under UTComp, and under WS3SPN, which is built on it.
// The log does not say whether the warm-up is on. It is by default, in all but Assault, so only proof counts against it.
func (l *Log) inWarmUp() bool {
	switch {
	case l.starts != 1 || l.waited || l.gameType.Name == "AS":
		return false
	case l.hasMutator("ws3spn", "tam_mutator"):
		return !l.gameType.Teams || !l.play.objectiveScored // Team_GameBase.CheckMaxLives ties every round of a warm-up
	}
	return l.hasMutator("", "mututcomp")
}

// waitedForPlayers tells whether a start comes too late for a warm-up, which sets NetWait to 0 (UTComp_Warmup.InitializeWarmup).
// It goes by the second player to arrive, since some servers set MinNetPlayers to 2.
func (l *Log) waitedForPlayers() bool {
	var arrivals []float64
	for _, c := range l.playing {
		arrivals = append(arrivals, c.joinedAt)
	}
	slices.Sort(arrivals)
	limit := float64(countdown)
	if l.hasMutator("fairfrag", "mutfairfrag") {
		limit += longestHold
	}
	return len(arrivals) > 0 && l.now-arrivals[min(1, len(arrivals)-1)] > limit
}

// hasMutator takes the start of a package's name, for mods put their version in it.
func (l *Log) hasMutator(pkg, class string) bool {
	return slices.ContainsFunc(l.game.Mutators, func(loaded string) bool {
		loaded = strings.ToLower(loaded)
		return strings.HasPrefix(loaded, pkg) && strings.HasSuffix(loaded, "."+class)
	})
}

// MayWarmUp reports whether a server with this game class and these mutators may run UTComp's warm-up,
// which starts the match twice. WS3SPN is built on UTComp.
func MayWarmUp(gameClass string, mutators []string) bool {
	classes := strings.ToLower(gameClass + " " + strings.Join(mutators, " "))
	return strings.Contains(classes, "utcomp") || strings.Contains(classes, "tam_mutator")
}
