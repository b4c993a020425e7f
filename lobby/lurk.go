package lobby

import "slices"

// lurker is the place of someone who waits for a friend or private match.
type lurker struct {
	rooms  *Rooms
	method Method
	shown  []Offer  // the list that they were last sent
	awaits PlayerID // if set, the player waits only for this controller's match, and hears of no other
}

func (p *player) awaiting() bool {
	l, ok := p.place.(*lurker)
	return ok && l.awaits != ""
}

// lurk makes p a lurker, and sends them the matches that they can enter.
func (all *Rooms) lurk(p *player, method Method) {
	all.setPlace(p, &lurker{rooms: all, method: method})
	p.place.sendState(p)
}

// await makes p wait for one controller's private match. If p is already invited, they enter it at once.
func (all *Rooms) await(p *player, controller PlayerID) {
	all.setPlace(p, &lurker{rooms: all, method: Private, awaits: controller})
	if all.refresh(p.ID); p.awaiting() {
		p.place.sendState(p)
	}
}

// enterable returns the rooms of one method that p could enter, oldest first.
func (all *Rooms) enterable(p *player, method Method) []*room {
	var open []*room
	if method == Private {
		open = slices.Clone(all.invitations[p.ID])
	} else {
		for _, id := range p.friends {
			if friend := all.players[id]; friend != nil {
				if r, ok := friend.place.(*room); ok && r.controller == friend && r.method == Friend {
					open = append(open, r)
				}
			}
		}
		slices.SortFunc(open, olderRoom)
	}
	return slices.DeleteFunc(open, func(r *room) bool { return len(r.members) == MaxPlayers || all.open[r.id] == nil })
}

// refresh updates these players' lists after a change in the rooms that are open to them.
func (all *Rooms) refresh(players ...PlayerID) {
	for _, id := range players {
		if p := all.players[id]; p != nil {
			all.markSuggestionsStale(p)
			if l, ok := p.place.(*lurker); ok {
				l.update(p)
			}
		}
	}
}

func (l *lurker) offers(p *player) []Offer {
	offers := []Offer{}
	for _, r := range l.rooms.enterable(p, l.method) {
		offers = append(offers, r.offer())
	}
	return offers
}

// update sends a lurker their list if it has changed, and seats a player whose awaited match has opened to them.
func (l *lurker) update(p *player) {
	offers := l.offers(p)
	if i := slices.IndexFunc(offers, func(o Offer) bool { return o.Controller == l.awaits }); i >= 0 {
		l.rooms.leave(p)
		l.rooms.open[offers[i].Match].addMember(p)
	} else if l.awaits == "" && !slices.Equal(offers, l.shown) {
		l.shown = offers
		l.rooms.send(p, Available{Method: l.method, Matches: offers})
	}
}

func (l *lurker) sendState(p *player) {
	if l.awaits != "" {
		l.rooms.send(p, Waiting{For: "invitation", Text: "Waiting for that player to open a private match and invite you."})
		return
	}
	l.shown = l.offers(p)
	l.rooms.send(p, Available{Method: l.method, Matches: l.shown})
	text := "Waiting for you to enter a friend's match. Each appears here when it opens."
	if l.method == Private {
		text = "Waiting for you to enter a private match. Each appears here when you are invited."
	}
	l.rooms.send(p, Waiting{For: "match", Text: text})
}

func (l *lurker) remove(p *player) {
	if l.awaits != "" {
		l.rooms.sendInvitations(p)
	}
}

func (l *lurker) players() []*player { return nil }

func (l *lurker) keepsWhileAway(*player) bool { return false }
