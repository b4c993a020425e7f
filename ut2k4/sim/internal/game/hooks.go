package game

import "github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"

// RuleSet is what differs between game types. In the game these are the functions that subclasses of DeathMatch override.
type RuleSet interface {
	// StartMatch is called when a match or a warm-up starts, before anyone spawns.
	// It resets whatever a warm-up has left behind.
	StartMatch()
	// PlayObjectives plays one second of whatever the teams fight over.
	PlayObjectives()
	// NextRound is called when the pause between two rounds is over.
	NextRound()
	// CheckClock is called for each second of the time limit that passes.
	CheckClock()

	// ScoreKill awards the points for a death.
	ScoreKill(k world.Kill)
	// ScoreDamage awards any points for damage that p has done.
	ScoreDamage(p *world.Player, damage int)
	// CheckScore ends the match if it has been won by the points that scorer, who may be nil, has just made.
	CheckScore(scorer *world.Player)
	// CanEnd reports whether the match can end for this reason. If not, it goes into overtime.
	CanEnd(reason string) bool

	// AdmitsPlayer reports whether a human may start playing now, on connecting or from the spectators.
	AdmitsPlayer(fromSpectators bool) bool
	// AllowsRespawn reports whether dead players can respawn now.
	AllowsRespawn() bool
	// PlayerLeft is called after anyone has left the server.
	PlayerLeft()

	// Carries reports whether p has a flag or the ball.
	Carries(p *world.Player) bool
	// Drop makes p drop any flag or ball.
	Drop(p *world.Player)
}

// Mutator has the hooks through which the game calls fairfrag's mutator.
type Mutator interface {
	// Tick is one frame, which lasts delta game seconds. There is one before each second's play.
	Tick(delta float64)
	// PlayersChanged stands for the frames that pass between any two things that a player does.
	PlayersChanged()
	// NotifyLogout is called while a player leaves, before the game decides whether to add a bot.
	NotifyLogout(p *world.Player)
	// AllowsBots reports whether the game may add a bot of its own (Mutator.CheckReplacement).
	AllowsBots() bool
	// Chat is called with each line of public chat that gets through.
	Chat(p *world.Player, text string)
	// Mutate is called with what follows "mutate " in a player's console.
	Mutate(p *world.Player, text string)
	// MatchEnding is called when a match has been played out, just before the log ends.
	MatchEnding()
	// ServerTraveling is called when a map change begins, just before the log ends.
	ServerTraveling()
}

// noMutator is the Mutator of a stock server.
type noMutator struct{}

func (noMutator) Tick(float64)                 {}
func (noMutator) PlayersChanged()              {}
func (noMutator) NotifyLogout(*world.Player)   {}
func (noMutator) AllowsBots() bool             { return true }
func (noMutator) Chat(*world.Player, string)   {}
func (noMutator) Mutate(*world.Player, string) {}
func (noMutator) MatchEnding()                 {}
func (noMutator) ServerTraveling()             {}
