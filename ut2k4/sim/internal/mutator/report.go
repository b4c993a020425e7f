package mutator

import (
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/script"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// fingerprint changes whenever something changes that is reported at once. Names, scores, flags and vehicles are not in it.
func (m *Mutator) fingerprint() int32 {
	sum := int32(int(m.match.phase()[0])*4 + script.Bit(m.match.allowsSwitches())*2 + script.Bit(m.match.betweenRounds()))
	for _, p := range m.g.Players {
		state := m.switches.state.Of(p)
		sum = sum*31 + int32(p.ID*16+int(p.Team)*4+script.Bit(p.Spectator)*2+script.Bit(m.canMove(p)))
		sum = sum*31 + int32(int(state.answer)*4+script.Bit(state.switched)*2+script.Bit(state.plannedTo != model.NoTeam))
	}
	return sum
}

// report returns a STATE line, a P line for each player, and END. The number is that of the latest SYNC order.
func (m *Mutator) report(synced int) string {
	g, teams := m.g, m.g.Type.TeamGame()
	msg := make(message, 0, 128*(1+len(g.Players))).begin("STATE").int(synced).text(m.match.phase()).text(g.Name).text(g.Type.Class()).
		flags("TVSRW", teams, g.VsBots, teams && g.FreeSwitching, m.match.betweenRounds(), m.match.allowsSwitches()).
		int(int(g.TeamScore[model.Red])).int(int(g.TeamScore[model.Blue]))
	if !m.cfg.FirstRelease {
		msg = msg.int(int(m.match.played + 1e-6)).int(60 * g.TimeLimit).int(m.match.timeLeft()).int(g.GoalScore())
	}
	for _, p := range g.Players {
		msg = m.appendPlayer(msg, p)
	}
	return msg.begin("END").end()
}

func (m *Mutator) appendPlayer(msg message, p *world.Player) message {
	var person model.Person
	if !p.IsBot() {
		person = *p.Person
	}
	if !m.g.Log.IsOpen() { // the script gets keys from the logger, and there is none
		person.Key = ""
	}
	state := m.switches.state.Of(p)
	msg = msg.begin("P").int(p.ID).int(teamNumber(p.Team)).
		flags("SAMFVWHB", p.Spectator, person.Admin, m.canMove(p), m.g.RuleSet.Carries(p),
			p.InVehicle && !m.cfg.FirstRelease, state.plannedTo != model.NoTeam, state.switched, p.IsBot()).
		int(int(p.Score)).int(p.Difficulty).text(script.Left(person.Key, 32)).text(person.GlobalID).text(p.Name)
	if !m.cfg.FirstRelease {
		msg = msg.int(int(state.answer))
	}
	return msg
}
