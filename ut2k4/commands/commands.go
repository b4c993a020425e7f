// Package commands answers what players type in the game. One table holds every command, and gives the help.
package commands

import (
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/internal/chat"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
)

// Request is one command that someone gave.
type Request struct {
	Word     string // the command's first name, whichever was typed
	Argument string
	Asker    referee.Player
	Admin    bool
	Private  bool // only the asker will read the answer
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

// Server is what commands act on.
type Server struct {
	Now              time.Time // on the referee's clock
	Ranking          Ranking
	PageURL          string
	OnlyAdminBalance bool
	RedChance        float64
	// Referee calls use while nothing else has the referee.
	Referee func(use func(*referee.Referee))
	// Claim links a lobby guest to a player. It is nil where there is no lobby.
	Claim func(code string, player ranks.PlayerID) error
	// SetQuiet switches a player's line after each match off or on. It is nil where nobody can be told one.
	SetQuiet func(player ranks.PlayerID, quiet bool) error
	// Warn is told when the ranks cannot be read or written.
	Warn func(error)
}

type command struct {
	names []string
	plain bool   // in chat, the first name alone on a line needs no "!"
	usage string // empty for a command that help leaves out
	does  string
	// listed says whether help has the command on this server; nil is always.
	listed func(Server) bool
	run    func(Server, Request) []string
}

// table is a function because help reads it.
func table() []command {
	return []command{
		{names: []string{"teams", "balance"}, plain: true, usage: "teams", does: "evens the teams (also: balance; admins: balance off, balance on)", run: Server.teams},
		{names: []string{"skills"}, usage: "skills", does: "both teams' skills and chances", run: Server.skills},
		{names: []string{"rank", "stats", "elo"}, usage: "rank", does: "your rank; add a name for someone else's (also: stats, elo)", run: Server.rank},
		{names: []string{"ranks", "top"}, usage: "ranks", does: "the top 10; ranks N for up to 200, ranks CTF for one game type (also: top)", run: Server.ranks},
		{names: []string{"friend"}, usage: "friend NAME", does: "keeps you together if they name you too; friend off ends that", run: Server.friend},
		{names: []string{"volunteer"}, plain: true, usage: "volunteer", does: "you may be moved to even the teams; no takes that back", run: Server.volunteer},
		{names: []string{"yes"}, run: Server.yes},
		{names: []string{"no"}, run: Server.no},
		{
			names: []string{"recap"}, usage: "recap off", does: "no more lines about you after a match; recap on brings them back",
			listed: func(s Server) bool { return s.SetQuiet != nil }, run: Server.recap,
		},
		{
			names: []string{"claim"}, usage: "claim CODE", does: "lets the lobby know who you are",
			listed: func(s Server) bool { return s.Claim != nil }, run: Server.claim,
		},
		{names: []string{"help"}, run: Server.help},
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

// Parse reads what follows "mutate" or "!".
func Parse(text string) (Request, bool) {
	word, argument, _ := strings.Cut(strings.Join(strings.Fields(text), " "), " ")
	c, ok := find(strings.TrimRight(word, "!?."))
	if !ok {
		return Request{}, false
	}
	return Request{Word: c.names[0], Argument: argument}, true
}

// ParseChat reads a line of chat. It is a command if it starts with "!" or "mutate", or is a plain word such as "teams".
func ParseChat(text string) (Request, bool) {
	text = strings.TrimSpace(text)
	if rest, ok := strings.CutPrefix(text, "!"); ok {
		return Parse(rest)
	}
	if first, rest, _ := strings.Cut(text, " "); strings.EqualFold(first, "mutate") {
		return Parse(rest)
	}
	if _, plain := Words(); slices.Contains(plain, strings.ToLower(strings.TrimRight(text, "!?. "))) {
		return Parse(strings.TrimRight(text, "!?. "))
	}
	return Request{}, false
}

// Answer carries out a request that Parse or ParseChat made, and returns the reply.
func (s Server) Answer(r Request) []string {
	c, _ := find(r.Word)
	return c.run(s, r)
}

// help explains each command in private, and only lists them in public.
func (s Server) help(r Request) []string {
	var explained, names []string
	for _, c := range table() {
		if c.usage != "" && (c.listed == nil || c.listed(s)) {
			explained, names = append(explained, "mutate "+c.usage+": "+c.does), append(names, "!"+c.usage)
		}
	}
	if !r.Private {
		explained = chat.Wrap("Commands:", names)
	}
	return append(explained, s.seePage()...)
}

func (s Server) seePage() []string {
	if s.PageURL == "" {
		return nil
	}
	return chat.Wrap("All ranks:", []string{s.PageURL})
}

// reply addresses a sentence to the asker, since others may read it too.
func reply(r Request, sentence string) []string {
	return chat.Wrap(r.Asker.Name+",", []string{sentence})
}
