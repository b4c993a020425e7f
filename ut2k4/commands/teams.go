package commands

import (
	"fmt"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
)

func (s Server) teams(r Request) (lines []string) {
	switch argument := strings.ToLower(r.Argument); {
	case (argument == "on" || argument == "off") && !r.Admin:
		return []string{"Only an admin who is logged in may switch balancing " + argument + "."}
	case argument == "on" || argument == "off":
		return s.pause(argument == "off")
	case s.OnlyAdminBalance && !r.Admin && r.Private:
		return []string{"Only an admin who is logged in may call for a balance."}
	case s.OnlyAdminBalance && !r.Admin:
		return []string{"Only an admin may call for a balance."}
	}
	s.Referee(func(ref *referee.Referee) { lines = ref.Balance(s.Now, r.Asker, r.Admin) })
	return lines
}

func (s Server) pause(paused bool) []string {
	var on bool
	s.Referee(func(ref *referee.Referee) { on = ref.Pause(paused) })
	switch {
	case paused:
		return []string{"Balancing is off until balance on, or until the server has emptied."}
	case !on:
		return []string{"Balancing is switched off in fairfrag's configuration."}
	}
	return []string{"Balancing is on."}
}

func (s Server) volunteer(r Request) []string {
	if strings.EqualFold(r.Argument, "off") {
		return s.no(r)
	}
	var moved bool
	s.Referee(func(ref *referee.Referee) { moved = ref.Volunteer(r.Asker) })
	if !moved {
		return reply(r, "thanks, but nobody is moved during a match here.")
	}
	return reply(r, "thanks. You may be moved once a match, until you say !no.")
}

// yes only explains one that came too late. The mutator takes the answer itself.
func (s Server) yes(r Request) []string {
	var asked bool
	s.Referee(func(ref *referee.Referee) { asked = ref.HasQuestion(s.Now, r.Asker) })
	if asked {
		return nil
	}
	return reply(r, "no question is open. To offer a switch, say !volunteer.")
}

func (s Server) no(r Request) []string {
	var spared bool
	s.Referee(func(ref *referee.Referee) { spared = ref.Decline(r.Asker) })
	if !spared {
		return reply(r, "this server moves players without asking.")
	}
	return reply(r, "you stay on your team in this match.")
}

func (s Server) friend(r Request) (lines []string) {
	s.Referee(func(ref *referee.Referee) {
		others := ref.Roster().Filter(func(p referee.Player) bool { return !p.Bot && p.ID != r.Asker.ID })
		found := named(others, r.Argument)
		switch {
		case r.Argument == "":
			lines = reply(r, "type a name after friend, and have them name you too.")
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

// named returns the player with exactly this name, or else those whose name contains it. The game writes "_" for a space.
func named(players []referee.Player, name string) (found []referee.Player) {
	name = strings.ToLower(strings.ReplaceAll(name, " ", "_"))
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
