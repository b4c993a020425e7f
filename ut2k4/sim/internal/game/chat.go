package game

import (
	"slices"
	"unicode/utf8"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/script"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// chatBudget limits the characters that the whole server can say in one second.
const chatBudget = 200

// Chat is the game's BroadcastHandler, and the messages that UTServerAdminSpectator keeps for WebAdmin's console.
type Chat struct {
	g       *Game
	sent    int // characters in this second
	console []string
}

// Say is a player's line of public chat (PlayerController.ServerSay). It reports whether the line was within the budget.
func (c *Chat) Say(p *world.Player, text string) bool {
	text = script.StripColour(text)
	if !c.broadcast(model.Event{Name: p.Name, Team: p.Team, Text: text}, p.Name+": ") {
		return false
	}
	c.g.Mutator.Chat(p, text)
	return true
}

// SayAsServer is a line of public chat from WebAdmin.
func (c *Chat) SayAsServer(text string) { c.broadcast(model.Event{Text: text}, "") }

// broadcast is BroadcastHandler.Broadcast. A line that is dropped still uses up the budget.
func (c *Chat) broadcast(line model.Event, consolePrefix string) bool {
	if c.sent += utf8.RuneCountInString(line.Text); c.sent >= chatBudget {
		line.Kind = model.Lost
		c.g.Host.Stats.ChatLost++
	} else {
		line.Kind = model.Said
		c.AddToConsole(consolePrefix + line.Text)
	}
	c.g.Host.Emit(line)
	return line.Kind == model.Said
}

// Mutate is a player's mutate command (PlayerController.ServerMutate), which WebAdmin does not see.
func (c *Chat) Mutate(p *world.Player, text string) {
	c.g.Host.Emit(model.Event{Kind: model.Mutated, Name: p.Name, Team: p.Team, Text: text})
	c.g.Mutator.Mutate(p, text)
}

// AddToConsole adds a message to WebAdmin's console, which drops its oldest when it is full.
func (c *Chat) AddToConsole(message string) {
	if len(c.console) == c.g.Host.ConsoleLines {
		c.console = slices.Delete(c.console, 0, 1)
	}
	c.console = append(c.console, message)
}

// Console returns the messages in WebAdmin's console, oldest first.
func (c *Chat) Console() []string { return c.console }
