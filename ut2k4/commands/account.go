package commands

import "strings"

// These commands change what is stored for a player, so a name alone is not enough for them.

// unproven returns why the asker may not be who they seem, or nothing.
func unproven(r Request) []string {
	switch {
	case r.Ambiguous:
		return []string{"Two players here have a name like yours. Change it, then try again."}
	case r.Asker.ProvenID() == 0:
		return reply(r, "you are known only by name so far. Play a little, then try again.")
	}
	return nil
}

func (s Server) claim(r Request) []string {
	switch refusal := unproven(r); {
	case s.Claim == nil:
		return []string{"There is no lobby here."}
	case r.Argument == "":
		return []string{"Get a code on the lobby page, and type it after claim."}
	case refusal != nil:
		return refusal
	}
	if err := s.Claim(r.Argument, r.Asker.ProvenID()); err != nil {
		return reply(r, strings.TrimSuffix(err.Error(), ".")+".")
	}
	return reply(r, "the lobby now knows you.")
}

func (s Server) recap(r Request) []string {
	argument := strings.ToLower(r.Argument)
	switch refusal := unproven(r); {
	case s.SetQuiet == nil:
		return []string{"This server sends no line after a match."}
	case argument != "on" && argument != "off":
		return []string{"Type recap off or recap on."}
	case refusal != nil:
		return refusal
	}
	if err := s.SetQuiet(r.Asker.ProvenID(), argument == "off"); err != nil {
		s.Warn(err)
		return reply(r, "that cannot be stored just now.")
	}
	return reply(r, "your line after each match is "+argument+".")
}
