package commands

import "strings"

// These commands change what is stored for a player, so a name alone is not enough for them.

// identityRefusal returns the reply to an asker whose identity is in doubt, and nil for anyone else.
func identityRefusal(r Request) []string {
	switch {
	case r.Ambiguous:
		return []string{"Two players here have a name like yours. Change it, then try again."}
	case r.Asker.ProvenID() == 0:
		return reply(r, "you are known only by name so far. Play a little, then try again.")
	}
	return nil
}

func (h Handler) claim(r Request) []string {
	switch refusal := identityRefusal(r); {
	case h.Claim == nil:
		return []string{"There is no lobby here."}
	case r.Argument == "":
		return []string{"Get a code on the lobby page, then type !claim CODE"}
	case refusal != nil:
		return refusal
	}
	if err := h.Claim(r.Argument, r.Asker.ProvenID()); err != nil {
		return reply(r, strings.TrimSuffix(err.Error(), ".")+".")
	}
	return reply(r, "the lobby now knows you.")
}

func (h Handler) recap(r Request) []string {
	argument := strings.ToLower(r.Argument)
	switch refusal := identityRefusal(r); {
	case h.SetRecap == nil:
		return []string{"This server sends no line after a match."}
	case argument != "on" && argument != "off":
		return []string{"Type !recap off or !recap on"}
	case refusal != nil:
		return refusal
	}
	if err := h.SetRecap(r.Asker.ProvenID(), argument == "on"); err != nil {
		h.Warn(err)
		return reply(r, "that cannot be stored just now.")
	}
	return reply(r, "your line after each match is "+argument+".")
}
