package commands

import (
	"fmt"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
)

func (h Handler) teams(r Request) (lines []string) {
	argument := strings.ToLower(r.Argument)
	switch onOrOff := argument == "on" || argument == "off"; {
	case onOrOff && !r.Admin:
		return adminOnly(r, "switch balancing "+argument, "!balance "+argument)
	case onOrOff:
		return h.pause(argument == "off")
	case h.OnlyAdminBalance && !r.Admin:
		return adminOnly(r, "call for a balance", "!balance")
	}
	h.Referee(func(ref *referee.Referee) { lines = ref.Balance(h.Now, r.Asker, r.Admin) })
	return lines
}

// adminOnly refuses an action, and says how an admin can take it.
func adminOnly(r Request, action, command string) []string {
	if r.AdminUnknown {
		return []string{"Only an admin may " + action + ", in WebAdmin's console: say " + command}
	}
	return []string{"Only an admin who is logged in may " + action + "."}
}

func (h Handler) pause(paused bool) []string {
	var on bool
	h.Referee(func(ref *referee.Referee) { on = ref.SetPaused(paused) })
	switch {
	case paused:
		return []string{"Balancing is off until an admin types !balance on, or the server has emptied."}
	case !on:
		return []string{"Balancing is switched off in fairfrag's configuration."}
	}
	return []string{"Balancing is on."}
}

func (h Handler) volunteer(r Request) []string {
	if strings.EqualFold(strings.TrimRight(r.Argument, punctuation), "off") {
		return h.no(r)
	}
	var useful bool
	h.Referee(func(ref *referee.Referee) { useful = ref.Volunteer(r.Asker) })
	if !useful {
		return reply(r, "thanks, but nobody is moved during a match here.")
	}
	return reply(r, "thanks. You may be moved once a match, until you say !no.")
}

// yes only explains why a yes has no effect. The mutator itself records one that answers its question.
func (h Handler) yes(r Request) []string {
	var asked, canSwitch bool
	h.Referee(func(ref *referee.Referee) {
		asked, canSwitch = ref.HasQuestion(h.Now, r.Asker), ref.Roster().Can.Switch
	})
	switch {
	case asked:
		return nil
	case !canSwitch:
		return reply(r, "you cannot be moved here. Type switchteam in the console.")
	}
	return reply(r, "no question is open. To offer a switch, say !volunteer.")
}

func (h Handler) no(r Request) []string {
	var heeded bool
	h.Referee(func(ref *referee.Referee) { heeded = ref.Decline(r.Asker) })
	if !heeded {
		return reply(r, "this server moves players without asking.")
	}
	return reply(r, "you stay on your team in this match.")
}

func (h Handler) friend(r Request) (lines []string) {
	h.Referee(func(ref *referee.Referee) {
		others := ref.Roster().Filter(func(p referee.Player) bool { return !p.Bot && p.ID != r.Asker.ID })
		found := matchName(others, r.Argument)
		switch {
		case r.Argument == "":
			lines = reply(r, "type !friend NAME, and have them name you too.")
		case strings.EqualFold(r.Argument, "off"):
			ref.Unfriend(r.Asker)
			lines = reply(r, "you are no longer kept with anyone.")
		case len(found) == 0:
			lines = reply(r, "nobody else here has that name.")
		case len(found) > 1:
			lines = reply(r, "several people here fit that name. Type more of it.")
		default:
			lines = []string{describeFriendship(ref.Befriend(r.Asker, found[0]), r.Asker.Name, found[0].Name)}
		}
	})
	return lines
}

func describeFriendship(state referee.Friendship, asker, friend string) string {
	switch state {
	case referee.OneSided:
		return fmt.Sprintf("To be kept together, %s must type !friend %s", friend, asker)
	case referee.Together:
		return fmt.Sprintf("%s and %s are drawn together when that is fair.", asker, friend)
	case referee.PartyFull:
		return fmt.Sprintf("At most %d friends are kept together.", balancer.MaxParty)
	default:
		return "This server's way of drawing teams does not keep friends together."
	}
}

// matchName returns the player with exactly this name, or else those whose name contains it.
func matchName(players []referee.Player, name string) (found []referee.Player) {
	name = strings.ToLower(gameName(name))
	for _, p := range players {
		switch theirs := strings.ToLower(p.Name); {
		case theirs == name:
			return []referee.Player{p}
		case strings.Contains(theirs, name):
			found = append(found, p)
		}
	}
	return found
}

// gameName spells a name as the game does, which replaces each space with "_".
func gameName(typed string) string { return strings.ReplaceAll(typed, " ", "_") }
