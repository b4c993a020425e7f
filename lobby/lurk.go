package lobby

import "slices"

var (
	waitingForFriend     = Waiting{For: "match", Text: "Waiting for you to enter a friend's match. Each appears here when it opens."}
	waitingForPrivate    = Waiting{For: "match", Text: "Waiting for you to enter a private match. Each appears here when you are invited."}
	waitingForInvitation = Waiting{For: "invitation", Text: "Waiting for that player to open a private match and invite you."}
)

// lurk puts a player who is nowhere else in a lurker queue, with the list.
func (l *Lobby) lurk(p *player, method Method) {
	p.lurks, p.shown = method, l.offers(p, method)
	l.tell(p, Available{Method: method, Matches: p.shown})
	if method == Friend {
		l.tell(p, waitingForFriend)
	} else {
		l.tell(p, waitingForPrivate)
	}
}

// await puts a player in a controller's personal queue, which they leave at once if they are invited already.
func (l *Lobby) await(p *player, controller PlayerID) {
	p.awaits = controller
	if l.refresh(p); p.match == nil {
		l.tell(p, waitingForInvitation)
	}
}

// enterable returns the matches of one method that p could enter, oldest first.
func (l *Lobby) enterable(p *player, method Method) []*match {
	var open []*match
	if method == Private {
		open = slices.Clone(l.invitations[p.ID])
	} else {
		for _, id := range p.friends {
			if f := l.players[id]; f != nil && f.match != nil && f.match.controller == f && f.match.method == Friend {
				open = append(open, f.match)
			}
		}
		slices.SortFunc(open, olderMatch)
	}
	return slices.DeleteFunc(open, func(m *match) bool { return len(m.members) == MaxPlayers })
}

func (l *Lobby) offers(p *player, method Method) []Offer {
	offers := []Offer{}
	for _, m := range l.enterable(p, method) {
		offers = append(offers, m.offer())
	}
	return offers
}

func (m *match) offer() Offer {
	return Offer{Match: m.id, Controller: m.controller.ID, Name: m.controller.Name}
}

// refresh sends a lurker their list if it has changed, and seats a player whose awaited match has opened to them.
func (l *Lobby) refresh(p *player) {
	if p.lurks != "" {
		if offers := l.offers(p, p.lurks); !slices.Equal(offers, p.shown) {
			p.shown = offers
			l.tell(p, Available{Method: p.lurks, Matches: offers})
		}
	}
	if p.awaits == "" {
		return
	}
	for _, m := range l.enterable(p, Private) {
		if m.controller.ID == p.awaits {
			l.leave(p)
			l.enter(p, m)
			return
		}
	}
}

func (l *Lobby) refreshAll(players []PlayerID) {
	for _, id := range players {
		if p := l.players[id]; p != nil {
			l.refresh(p)
		}
	}
}

// advertise brings up to date everyone to whom a match is open.
func (l *Lobby) advertise(m *match) { l.refreshAll(m.audience()) }

func (m *match) audience() []PlayerID {
	if m.method == Friend {
		return m.controller.friends
	}
	audience := make([]PlayerID, len(m.invitees))
	for i, p := range m.invitees {
		audience[i] = p.ID
	}
	return audience
}
