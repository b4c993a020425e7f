package game

import (
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// Teams decides which team a human plays on.
type Teams struct{ g *Game }

// pick is TeamGame.PickTeam. As in the script, p is nil for someone who is still connecting.
// With bPlayersBalanceTeams, a player gets the preferred team only if the teams have equal numbers of humans and of bots,
// and either there are bots or the player has no team yet.
func (t Teams) pick(preferred model.Team, p *world.Player) model.Team {
	g := t.g
	switch {
	case !g.Type.TeamGame():
		return model.NoTeam
	case g.VsBots && p != nil:
		return model.Blue
	case g.VsBots:
		return model.Red
	}
	small, big := model.Red, model.Blue
	if g.TeamSize[model.Red] > g.TeamSize[model.Blue] {
		small, big = big, small
	}
	switch {
	case preferred == model.NoTeam:
		return small
	case g.FreeSwitching || p == nil:
		return preferred
	case g.TeamSize[small] < g.TeamSize[big]:
		return small
	}
	var bots [3]int
	for _, q := range g.Players {
		if q.IsBot() {
			bots[q.Team]++
		}
	}
	switch {
	case bots[small] > bots[big]:
		return small
	case bots[big] > bots[small]:
		return big
	case bots[big] == 0 && p.Team != model.NoTeam:
		return p.Team
	}
	return preferred
}

// change is TeamGame.ChangeTeam without its log line. It reports whether p's team changed.
func (t Teams) change(p *world.Player, preferred model.Team) bool {
	team := t.pick(preferred, p)
	if team == p.Team {
		return false
	}
	t.g.SetTeam(p, team)
	return true
}

// Switch is a player's request for a team (PlayerController.ServerChangeTeam). It reports whether their team changed.
// The log shows the team that they asked for, not the one that they got, and their death counts against the new team.
func (t Teams) Switch(p *world.Player, preferred model.Team) bool {
	g := t.g
	if p.Spectator || g.Phase == model.Over || !t.change(p, preferred) {
		return false
	}
	g.Log.TeamEvent("TeamChange", p, preferred)
	g.Host.EmitAbout(model.Switched, p)
	g.Combat.Kill(nil, p, "DamageType")
	return true
}
