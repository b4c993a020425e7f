// Package commands parses and answers the commands that players type in the game, such as "!rank" or "mutate teams".
// One table lists every command, and the help is made from it.
package commands

import (
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/internal/chat"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
)

// Request is one command that a player or an admin typed.
type Request struct {
	Word     string // the command's main name, even if an alias was typed
	Argument string
	Asker    referee.Player
	Admin    bool
	// AdminUnknown is true where the link cannot tell whether a player is an admin.
	AdminUnknown bool
	Private      bool // only the asker will read the answer
	// Ambiguous is true where chat cannot tell the asker from another: names can differ by an unprintable character alone.
	Ambiguous bool
}

// Ranking is what commands read from the ranks.
type Ranking interface {
	Lookup(who []ranks.Who, gameType string, now time.Time) ([]ranks.Standing, error)
	Top(n int) ([]ranks.Row, error)
	Board(ranks.BoardQuery) (ranks.Board, error)
	Overview() (ranks.Overview, error)
}

// Handler answers commands for one game server.
type Handler struct {
	Now              time.Time // on the referee's clock
	Ranking          Ranking
	PageURL          string
	OnlyAdminBalance bool
	RedChance        float64
	// Referee calls use with exclusive access to the referee.
	Referee func(use func(*referee.Referee))
	// Claim links a lobby guest to a player. It is nil where there is no lobby.
	Claim func(code string, player ranks.PlayerID) error
	// SetRecap switches a player's private line after each match on or off. It is nil where no such line is sent.
	SetRecap func(player ranks.PlayerID, on bool) error
	// Warn is called when the ranks cannot be read or written.
	Warn func(error)
}

type command struct {
	names []string // the main name, then aliases and common misspellings
	plain bool     // in chat, the main name alone on a line needs no "!"
	usage string   // empty for a command that help leaves out
	does  string
	// listed reports whether help shows the command on this server. If it is nil, help always does.
	listed func(Handler) bool
	run    func(Handler, Request) []string
}

// table is a function because a variable would be an initialization cycle: help reads it.
func table() []command {
	return []command{
		{names: []string{"teams", "balance", "team"}, plain: true, usage: "teams", does: "evens the teams (also: balance; admins: balance off, balance on)", run: Handler.teams},
		{names: []string{"skills", "skill"}, usage: "skills", does: "both teams' skills and chances", run: Handler.skills},
		{names: []string{"rank", "stats", "elo"}, usage: "rank", does: "your rank; add a name for someone else's (also: stats, elo)", run: Handler.rank},
		{names: []string{"ranks", "top", "top10"}, usage: "ranks", does: "the top 10; ranks N for up to 200, ranks CTF for one game type (also: top)", run: Handler.ranks},
		{names: []string{"friend"}, usage: "friend NAME", does: "keeps you together if they name you too; friend off ends that", run: Handler.friend},
		{names: []string{"volunteer"}, plain: true, usage: "volunteer", does: "you may be moved to even the teams; no takes that back", run: Handler.volunteer},
		{names: []string{"yes"}, run: Handler.yes},
		{names: []string{"no"}, run: Handler.no},
		{
			names: []string{"recap"}, usage: "recap off", does: "no more lines about you after a match; recap on brings them back",
			listed: func(h Handler) bool { return h.SetRecap != nil }, run: Handler.recap,
		},
		{
			names: []string{"claim"}, usage: "claim CODE", does: "lets the lobby know who you are",
			listed: func(h Handler) bool { return h.Claim != nil }, run: Handler.claim,
		},
		{names: []string{"help"}, run: Handler.help},
	}
}

func find(word string) (command, bool) {
	all := table()
	if i := slices.IndexFunc(all, func(c command) bool { return slices.Contains(c.names, strings.ToLower(word)) }); i >= 0 {
		return all[i], true
	}
	return command{}, false
}

// Words returns every command's names, and those that need no "!" in chat.
func Words() (all, plain []string) {
	for _, c := range table() {
		if all = append(all, c.names...); c.plain {
			plain = append(plain, c.names[0])
		}
	}
	return all, plain
}

// punctuation is ignored around a command's name, as the mutator ignores it.
const punctuation = "!?. "

// Parse reads what follows "mutate" or "!". It returns false if that is not one of the commands.
func Parse(text string) (Request, bool) {
	text = strings.Join(strings.Fields(text), " ")
	word, argument, _ := strings.Cut(strings.TrimLeft(text, punctuation), " ")
	c, ok := find(strings.TrimRight(word, punctuation))
	// "volunteer?" calls on someone else, so it must not count as the speaker's consent.
	if !ok || c.names[0] == "volunteer" && strings.Contains(text, "?") {
		return Request{}, false
	}
	return Request{Word: c.names[0], Argument: argument}, true
}

// ParseChat reads a line of chat. It is a command if it starts with "!" or "mutate",
// or is a plain word alone. "teams" may also be a question, or be followed by a "please".
func ParseChat(text string) (Request, bool) {
	text = strings.TrimSpace(text)
	if rest, ok := strings.CutPrefix(text, "!"); ok {
		return Parse(rest)
	}
	first, rest, _ := strings.Cut(text, " ")
	if strings.EqualFold(first, "mutate") {
		return Parse(rest)
	}
	bare := func(word string) string { return strings.ToLower(strings.Trim(word, punctuation)) }
	// "volunteer ?" and "volunteer please" call on someone else too.
	alone := bare(rest) == "" && !strings.Contains(text, "?")
	callsForTeams := bare(first) == "teams" && slices.Contains([]string{"", "please", "pls", "plz"}, bare(rest))
	if _, plain := Words(); callsForTeams || alone && slices.Contains(plain, bare(first)) {
		return Parse(first)
	}
	return Request{}, false
}

// Answer carries out a request from Parse or ParseChat, and returns the lines of the reply.
func (h Handler) Answer(r Request) []string {
	c, _ := find(r.Word)
	return c.run(h, r)
}

// help explains each command in private, and only lists them in public.
func (h Handler) help(r Request) []string {
	var explained, names []string
	for _, c := range table() {
		if c.usage != "" && (c.listed == nil || c.listed(h)) {
			explained, names = append(explained, "mutate "+c.usage+": "+c.does), append(names, "!"+c.usage)
		}
	}
	if !r.Private {
		explained = chat.Wrap("Commands:", names)
	}
	return append(explained, h.pageLink()...)
}

func (h Handler) pageLink() []string {
	if h.PageURL == "" {
		return nil
	}
	return chat.Wrap("All ranks:", []string{h.PageURL})
}

// reply addresses a sentence to the asker, since others may read it too.
func reply(r Request, sentence string) []string {
	return chat.Wrap(r.Asker.Name+",", []string{sentence})
}
