package world

import "github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"

// Kill is one death.
type Kill struct {
	Killer     *Player // nil if the world killed the victim, as in a fall
	Victim     *Player
	DamageType string
}

// SelfInflicted reports whether no other player had a part in the death.
func (k Kill) SelfInflicted() bool { return k.Killer == nil || k.Killer == k.Victim }

// TeamKill reports whether the killer is a teammate of the victim.
func (k Kill) TeamKill() bool {
	return !k.SelfInflicted() && k.Killer.Team != model.NoTeam && k.Killer.Team == k.Victim.Team
}

// ByEnemy reports whether the killer is an opponent of the victim.
func (k Kill) ByEnemy() bool { return !k.SelfInflicted() && !k.TeamKill() }
