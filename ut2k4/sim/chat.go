package sim

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	chatBudget   = 200 // characters between two firings of the game's timer, for the whole server
	consoleLines = 31
)

// chat is the BroadcastHandler's count and what UTServerAdminSpectator has heard.
type chat struct {
	sentText int
	heard    []string
}

// broadcast is BroadcastHandler.Broadcast; from is nil for the server. A refused line still uses up budget.
// WebAdmin's console shows the line as asHeard.
func (l *level) broadcast(from *player, text, asHeard string) bool {
	e := Event{Kind: Said, Text: text}
	if from != nil {
		e.Name, e.Team = from.name, from.team
	}
	if l.sentText += utf8.RuneCountInString(text); l.sentText >= chatBudget {
		e.Kind = Lost
		l.s.stats.ChatLost++
	} else {
		l.hear(asHeard)
	}
	l.s.emit(e)
	return e.Kind == Said
}

func (l *level) hear(line string) {
	if len(l.heard) == cmp.Or(l.s.cfg.ConsoleLines, consoleLines) {
		l.heard = slices.Delete(l.heard, 0, 1)
	}
	l.heard = append(l.heard, line)
}

// say is PlayerController.ServerSay.
func (l *level) say(p *player, text string) bool {
	text = stripColour(text)
	if !l.broadcast(p, text, p.name+": "+text) {
		return false
	}
	l.mutator.noteAnswer(p, text, strings.HasPrefix(text, "!"))
	if link := l.mutator.link; link != nil {
		link.offerChat(p, text)
	}
	return true
}

// mutate is PlayerController.ServerMutate. WebAdmin sees nothing of it.
func (l *level) mutate(p *player, text string) {
	l.s.emit(Event{Kind: Mutated, Name: p.name, Team: p.team, Text: text})
	l.mutator.noteAnswer(p, text, true)
	if link := l.mutator.link; link != nil {
		link.offer(p, text)
	}
}

// chatter has someone in the crowd type one of the configured lines, about every other minute.
func (l *level) chatter() {
	s := l.s
	if len(s.cfg.Chatter) == 0 || len(l.players) == 0 || !s.onceIn(120) {
		return
	}
	p := pick(s, l.players)
	if !s.crowd.members[p.person] || p.ghost {
		return
	}
	if text, isCommand := strings.CutPrefix(pick(s, s.cfg.Chatter), "mutate "); isCommand {
		l.mutate(p, text)
	} else {
		l.say(p, text)
	}
}
