package match

import (
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

// Header is what the first two lines of a log say about the map and the server. Each is zero until its line has come.
type Header struct {
	Game     event.NewGame
	Server   event.ServerInfo
	gameType GameType
}

func (h *Header) setServer(e *event.ServerInfo) {
	h.Server = *e
	if !h.gameType.known && e.Settings.Get("BalanceTeams") != "" { // reported by TeamGame and all its subclasses
		h.gameType.Teams = true
	}
}

// timeLimit returns the match's time limit plus one minute, in game seconds.
func (h *Header) timeLimit() float64 {
	limit, _ := time.ParseDuration(h.Server.Settings.Get("TimeLimit") + "m")
	return (limit + time.Minute).Seconds() * gameSpeed
}

// hasMutator reports whether a mutator's class contains part, which is in lower case.
// Whole names cannot be compared, because mods put their version into the package name.
func (h *Header) hasMutator(part string) bool { return hasClass(h.Game.Mutators, part) }

func hasClass(classes []string, part string) bool {
	return slices.ContainsFunc(classes, func(class string) bool { return strings.Contains(strings.ToLower(class), part) })
}

// hasUTCompFlags reports whether UTComp replaces the flags, as it has since 1.8 (MutUTComp.SetupFlags).
func (h *Header) hasUTCompFlags() bool {
	return strings.Contains(h.gameType.Name, "CTF") && h.hasMutator("utcomp") && !h.hasMutator("utcompv16") && !h.hasMutator("utcompv17")
}
