package game

import "github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"

// EndGame is GameInfo.EndGame. It ends the match if the rules allow that, and otherwise starts overtime.
func (g *Game) EndGame(reason string) {
	if g.Phase == model.Playing && !g.RuleSet.CanEnd(reason) {
		g.Overtime = true
	} else {
		g.ForceEnd(reason)
	}
}

// ForceEnd ends the match, if one is being played, whatever the score.
func (g *Game) ForceEnd(reason string) {
	if g.Phase != model.Playing {
		return
	}
	g.Phase, g.CountDown = model.Over, restartWait
	if g.Type != model.Assault { // ASGameInfo.CheckEndGame does not notify the controllers, of which WebAdmin is one
		g.Chat.AddToConsole("WebAdmin: GAME HAS ENDED")
	}
	g.Mutator.MatchEnding()
	g.EndLogging(reason)
}

// Travel begins the change to NextMap (GameInfo.ProcessServerTravel).
func (g *Game) Travel() {
	if g.TravelIn == 0 {
		g.Mutator.ServerTraveling()
		g.EndLogging("mapchange")
		g.TravelIn = travelSeconds
	}
}

// TravelTo begins the change to a map and a game class (LevelInfo.ServerTravel). It does nothing if either is unknown.
func (g *Game) TravelTo(class, mapName string) {
	next, knownMap := model.FindMap(g.Host.Maps, mapName)
	gameType, knownType := model.FindGameType(class)
	if knownMap && knownType && g.TravelIn == 0 {
		g.NextMap = next
		g.NextMap.Type = gameType
		g.Travel()
	}
}

// EndLogging records the match's result, and writes the last line of the log. Later calls do nothing.
func (g *Game) EndLogging(reason string) {
	g.recordResult(reason, g.Log.Time())
	g.Log.EndGame(reason)
}

// Crash records the match's result as far as the log goes, and leaves the log unfinished.
func (g *Game) Crash() {
	end := g.Log.Time()
	if g.Log.IsOpen() {
		end = g.Log.LastTime()
	}
	g.recordResult("", end)
	g.Log.Crash()
}

func (g *Game) recordResult(reason string, end float64) {
	if !g.Sheet.IsOpen() {
		return
	}
	m := g.Sheet.Finish(end)
	m.Log, m.Reason = g.Log.FileName(), reason
	g.Host.Matches = append(g.Host.Matches, m)
	g.Host.Emit(model.Event{Kind: model.MatchEnded, Team: m.Winner, Text: reason, TeamScores: m.TeamScores, Roster: g.Roster()})
}
