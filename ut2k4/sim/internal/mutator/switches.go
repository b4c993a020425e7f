package mutator

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/gamestats"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// The constants of FairFragSwitches.uc, in real seconds.
const (
	unevenSeconds  = 20 // how long a switch may leave a team short before bots fill it
	maxOpenSeconds = 60 // the longest that a question stays open
)

var (
	yesWords = []string{"yes", "y"}
	noWords  = []string{"no", "n", "nope"}
)

// answer is a player's reply to the question whether they will switch teams, numbered as in the protocol.
type answer int

const (
	notAsked answer = iota
	unanswered
	saidYes
	saidNo
)

// switchState is what the mutator knows of one player's switch.
type switchState struct {
	answer    answer
	openUntil float64    // the match time at which the question expires
	reminder  string     // the question, if it is to be shown again at their next death
	plannedTo model.Team // NoTeam unless a switch is waiting for its moment
	switched  bool       // nobody is switched twice in a match
}

// switches is FairFragSwitches.uc. It asks players to change teams in mid-match, and moves them when that costs them nothing.
type switches struct {
	g     *game.Game
	match *match
	bots  *bots
	log   *scoreLog

	state  world.PerPlayer[switchState]
	fillAt float64 // the match time at which to fill a short team with bots, or 0
}

func (s *switches) ask(p *world.Player, seconds int, question string) {
	if p == nil || p.IsBot() || !s.match.allowsSwitches() {
		return
	}
	state := s.state.Of(p)
	if state.answer == saidNo || state.switched || state.plannedTo != model.NoTeam {
		return
	}
	state.answer, state.openUntil, state.reminder = unanswered, s.match.played+float64(min(seconds, maxOpenSeconds)), ""
	if p.Alive {
		state.reminder = question
	}
	tell(s.g, model.Asked, p, question)
}

func (s *switches) questionOpen(state *switchState) bool {
	return state.answer == unanswered && s.match.played < state.openUntil
}

// recordAnswer looks for an answer in a line of chat or a command.
func (s *switches) recordAnswer(p *world.Player, text string, isCommand bool) {
	state, isQuestion := s.state.Of(p), strings.Contains(text, "?")
	switch word := strings.ToLower(strings.Trim(text, punctuation)); {
	case !isQuestion && (word == "volunteer" || slices.Contains(yesWords, word) && s.questionOpen(state)):
		state.answer = saidYes
	case slices.Contains(noWords, word) && (s.questionOpen(state) || state.answer == saidYes && (isCommand || state.plannedTo != model.NoTeam)):
		state.answer = saidNo
	}
}

// maySwitch reports whether p is on the other team, has not been switched before, and has not left a question without a yes.
func (s *switches) maySwitch(p *world.Player, to model.Team) bool {
	state := s.state.Of(p)
	return !p.IsBot() && !p.Spectator && to != model.NoTeam && p.Team == to.Other() &&
		!state.switched && (state.answer == notAsked || state.answer == saidYes)
}

func (s *switches) plan(p *world.Player, to model.Team) {
	if p != nil && s.match.allowsSwitches() && s.maySwitch(p, to) {
		s.state.Of(p).plannedTo = to
	}
}

// cancel withdraws p's question and planned switch.
func (s *switches) cancel(p *world.Player) {
	if p != nil {
		state := s.state.Of(p)
		state.openUntil, state.plannedTo = 0, model.NoTeam
	}
}

// tick repeats questions to those who have died, and carries out the switches whose moment has come.
func (s *switches) tick(connected bool) {
	var ready [3]*world.Player // by the team that they are to join
	for _, p := range s.g.Players {
		state := s.state.Of(p)
		if state.reminder != "" && !p.Alive {
			if s.questionOpen(state) {
				tell(s.g, model.Shown, p, state.reminder)
			}
			state.reminder = ""
		}
		switch {
		case state.plannedTo == model.NoTeam:
		case !connected || !s.match.allowsSwitches() || !s.maySwitch(p, state.plannedTo):
			state.plannedTo = model.NoTeam
		case s.outOfPlay(p):
			ready[state.plannedTo] = p
		}
	}
	swap := ready[model.Red] != nil && ready[model.Blue] != nil
	for to, p := range ready {
		if p != nil && (swap || s.bots.owned || s.g.TeamSize[to] < s.g.TeamSize[p.Team]) {
			countPointsLost(s.match, func() { s.switchNow(p) })
		}
	}
	if s.fillAt > 0 && s.match.played >= s.fillAt {
		s.fillAt = 0
		s.bots.fillShortTeam()
	}
}

// outOfPlay reports whether a change of teams would now cost p nothing.
func (s *switches) outOfPlay(p *world.Player) bool {
	return !s.g.RuleSet.Carries(p) && !p.InVehicle && (s.match.betweenRounds() || !p.Alive && !s.match.limitsLives())
}

func (s *switches) switchNow(p *world.Player) {
	state := s.state.Of(p)
	to := state.plannedTo
	state.switched, state.plannedTo = true, model.NoTeam
	s.fillAt = cmp.Or(s.fillAt, s.match.played+unevenSeconds)
	putOnTeam(s.g, p, to)
	s.log.line("helped", gamestats.Number(p))
	tell(s.g, model.Shown, p, "You now play for "+to.String()+". Thank you for evening the teams.")
}
