package ut2k4

import (
	"fmt"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
)

// answer returns the reply to a command, if any. asker picks who gave it from the roster.
func (s *Sidecar) answer(c command, asker func(player) bool) (command, []string) {
	s.mu.Lock()
	found := s.referee.roster.filter(func(p player) bool { return !p.bot && asker(p) })
	if len(found) == 0 || s.referee.offline {
		s.mu.Unlock()
		return c, nil
	}
	c.asker, c.ambiguous = found[0], len(found) > 1
	allowed, warn := s.throttle.allow(s.now(), c)
	if allowed {
		s.status.Commands++
	} else {
		s.status.Throttled++
	}
	s.mu.Unlock()

	switch {
	case warn && c.private:
		return c, []string{"Too many commands. Wait a moment."}
	case !allowed:
		return c, nil
	}
	s.opts.Log.Debug().Str("player", c.asker.name).Str("command", c.word).Msg("command")
	// The store and the lobby are asked without the lock, since the lobby asks the sidecar things too.
	switch c.word {
	case "rank":
		return c, s.rank(c)
	case "ranks":
		return c, s.ranks(c)
	case "claim":
		return c, s.claim(c)
	case "skills":
		return c, s.skills(c)
	case "teams", "balance":
		return c, s.balance(c)
	}
	return c, helpAnswer(c, s.opts.Claim != nil, s.opts.PageURL)
}

// rank looks up the asker, or the player they name. A number is taken for a slip of "ranks N".
func (s *Sidecar) rank(c command) []string {
	if c.argument == "" {
		return rankAnswer(c, c.asker.name, c.asker.standing, s.opts.PageURL)
	}
	found, err := s.opts.Ranking.Lookup([]ranks.Who{{Name: c.argument}}, "", time.Now())
	switch _, isNumber := parseTop(c.argument); {
	case err != nil:
		return s.unreadable(err)
	case found[0].Known && !found[0].Hidden:
		return rankAnswer(c, found[0].Name, found[0], s.opts.PageURL)
	case isNumber:
		return s.ranks(c)
	}
	return []string{"Nobody of that name has played. Give the whole name, with any clan tag."}
}

func (s *Sidecar) unreadable(err error) []string {
	s.warnOnce("cannot read the ranks: " + err.Error())
	return []string{"The ranks cannot be read just now."}
}

func (s *Sidecar) ranks(c command) []string {
	n, ok := parseTop(c.argument)
	if !ok {
		return []string{fmt.Sprintf("ranks takes a number from 1 to %d.", maxTop)}
	}
	top, err := s.opts.Ranking.Top(n)
	if err != nil {
		return s.unreadable(err)
	}
	return ranksAnswer(c, top, s.opts.PageURL)
}

func (s *Sidecar) skills(c command) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return skillsAnswer(c, s.referee.field(), s.referee.roster.teamGame, s.view.RedChance)
}

func (s *Sidecar) balance(c command) []string {
	if s.opts.OnlyAdminBalance && !c.admin {
		if c.private {
			return []string{"Only an admin who is logged in may call for a balance."}
		}
		return []string{"Only an admin may call for a balance, and not from chat."}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.wakeBridge()
	return s.referee.balance(s.now())
}

func (s *Sidecar) claim(c command) []string {
	id := c.asker.provenID()
	switch {
	case s.opts.Claim == nil || s.opts.DryRun:
		return []string{"There is no lobby here."}
	case c.argument == "":
		return []string{"Get a code on the lobby page, and type it after claim."}
	case c.ambiguous:
		return []string{"Two players here have a name like yours. Change it, then try again."}
	case id == 0:
		return wrap(c.asker.name+" is known only by name so far.", []string{"Play a little, then try again."})
	}
	if err := s.opts.Claim(c.argument, id); err != nil {
		return wrap(c.asker.name+",", []string{strings.TrimSuffix(err.Error(), ".") + "."})
	}
	return []string{c.asker.name + ", the lobby now knows you."}
}
