package model

import "github.com/fairfrag/fairfrag/balancer"

// WeaponUse is what one player did with one weapon or fire mode, and how often it killed them.
type WeaponUse struct {
	Name   string `json:"name"`           // as players say it, such as "Flak Cannon"
	Mode   string `json:"mode,omitempty"` // such as "shell"; empty for the weapon as a whole
	Kills  int    `json:"kills"`
	Deaths int    `json:"deaths"`
	// Shots, Hits and Damage are known only where Result.Logged has Accuracy.
	Shots  int `json:"shots,omitempty"`
	Hits   int `json:"hits,omitempty"`
	Damage int `json:"damage,omitempty"`
}

// Stat names something that is counted for each player. A result keeps names that this version does not know.
type Stat string

// The counts in Entry.Stats. All add up over matches, except BestSpree and BestMultiKill.
const (
	Captures       Stat = "captures"
	Assists        Stat = "assists"
	Returns        Stat = "returns"
	Goals          Stat = "goals"
	NodesBuilt     Stat = "nodes_built"
	NodesDestroyed Stat = "nodes_destroyed"
	Cores          Stat = "cores"
	Objectives     Stat = "objectives"
	RoundsWon      Stat = "rounds_won" // in a free-for-all that is played in rounds
	FirstBlood     Stat = "first_blood"
	Headshots      Stat = "headshots"
	Sprees         Stat = "sprees"
	MultiKills     Stat = "multi_kills"
	BestSpree      Stat = "best_spree"      // most kills in one life
	BestMultiKill  Stat = "best_multi_kill" // most kills in quick succession
)

// These appear only in Result.Logged.
const (
	WeaponKills Stat = "weapons"  // kills and deaths in Entry.Weapons, and Entry.Victims
	Accuracy    Stat = "accuracy" // shots, hits and damage in Entry.Weapons
	Pickups     Stat = "pickups"  // Entry.Pickups
)

// Event is something notable that happened in a match, such as a capture.
type Event struct {
	Seconds float64       `json:"seconds"`
	Kind    EventKind     `json:"kind"`
	Team    balancer.Team `json:"team"`
	Player  int           `json:"player"`           // an index into Result.Players, or NoPlayer
	Detail  string        `json:"detail,omitempty"` // such as the name of an objective
}

// NoPlayer is the Player of an Event that no player caused.
const NoPlayer = -1

// EventKind says what happened.
type EventKind string

// The kinds of Event.
const (
	RoundWon      EventKind = "round"
	FlagCaptured  EventKind = "capture"
	GoalScored    EventKind = "goal"
	ObjectiveDone EventKind = "objective"
	FirstKill     EventKind = "first_blood"
)
