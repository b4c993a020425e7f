package ranks

import (
	"cmp"
	"slices"
	"strings"

	"go.etcd.io/bbolt"
)

// maxNames is how many names are remembered of one player.
const maxNames = 20

type name struct{ text, folded string }

func fold(text string) string { return strings.ToLower(text) }

// nameless is the name that a game gives to whoever has none, or comes under one that is taken.
const nameless = "Player"

func (n name) placeholder() bool { return n.folded == "player" }

// An account is one key. It is one player's until two people score on it at once; from then on the name decides.
type account struct {
	key     string
	owner   *player
	twins   map[string]*player // by folded name; nil until the key is shared
	seen    int                // the last value of identities.round that met this key
	aliases int                // how many lead here
	alias   string             // one that results say leads here, which spares most entries a look-up
}

// A guise is a stored persona, ready for use.
type guise struct {
	account *account
	alias   string
	name    name
	hidden  bool // was used by a hidden player
}

// identities decide who was behind each entry.
type identities struct {
	players  []*player
	ids      []PlayerID // of players, close together for sorting
	byID     map[PlayerID]*player
	byName   map[string][]*player // by present name, folded
	accounts map[string]*account
	aliases  map[string]*account // from results
	links    map[string]*account // from Link
	guises   []*guise            // by persona number
	round    int
}

func newIdentities() identities {
	return identities{
		byID: map[PlayerID]*player{}, byName: map[string][]*player{},
		accounts: map[string]*account{}, aliases: map[string]*account{}, links: map[string]*account{},
	}
}

// player finds the player that id leads to, or gives nil.
func (l *ledger) player(id PlayerID) *player {
	if p := l.byID[l.survivor(id)]; p != nil && len(p.names) > 0 {
		return p
	}
	return nil
}

func (l *ledger) account(key string) *account {
	a := l.accounts[key]
	if a == nil {
		a = &account{key: key}
		if key == "" { // people without a key have only their names
			a.twins = map[string]*player{}
		}
		l.accounts[key] = a
	}
	return a
}

// meet loads the personas that are new to the ledger.
func (l *ledger) meet(personas *bbolt.Bucket, numbers []uint32) error {
	for _, n := range numbers {
		if int(n) < len(l.guises) && l.guises[n] != nil {
			continue
		}
		p, err := readPersona(personas, n)
		if err != nil {
			return err
		}
		if missing := int(n) + 1 - len(l.guises); missing > 0 {
			l.guises = append(l.guises, make([]*guise, missing)...)
		}
		text := cmp.Or(p.name, nameless)
		l.guises[n] = &guise{account: l.account(p.key), alias: p.alias, name: name{text, fold(text)}}
	}
	return nil
}

func (l *ledger) relink(links *bbolt.Bucket, alias string) error {
	key, err := readLink(links, alias)
	if key != "" {
		point(l.links, alias, l.account(key))
	}
	return err
}

// point makes alias lead to an account, or nowhere.
func point(aliases map[string]*account, alias string, to *account) {
	if old := aliases[alias]; old != nil {
		old.aliases, old.alias = old.aliases-1, ""
		delete(aliases, alias)
	}
	if to != nil {
		to.aliases++
		aliases[alias] = to
	}
}

// enrol finds or creates the player of a key, or of one name on a shared key.
func (l *ledger) enrol(a *account, twin string) *player {
	id := l.survivor(playerID(a.key, twin))
	p := l.byID[id]
	if p == nil {
		p = &player{id: id, index: uint32(len(l.players)), hidden: l.hidden[id]}
		l.players, l.ids, l.touched, l.byID[id] = append(l.players, p), append(l.ids, id), append(l.touched, 0), p
	}
	if !slices.Contains(p.keys, a) {
		p.keys = append(p.keys, a)
	}
	return p
}

// identify appends the player behind each entry, nil for a bot, and notes their names and aliases.
func (l *ledger) identify(r *record, s *step, players []*player) []*player {
	l.round++
	for i, n := range r.personas {
		if a := l.guises[n].account; !r.Players[i].Bot && a.twins == nil {
			if a.owner == nil {
				a.owner = l.enrol(a, "")
			}
			if a.seen == l.round {
				l.share(a, r, s)
			}
			a.seen = l.round
		}
	}
	for i, n := range r.personas {
		var p *player
		if !r.Players[i].Bot {
			p = l.recognise(l.guises[n], s)
		}
		players = append(players, p)
	}
	return players
}

func (l *ledger) recognise(g *guise, s *step) *player {
	a, p := g.account, g.account.owner
	if a.twins != nil {
		if p = a.twins[g.name.folded]; p == nil {
			p = l.enrol(a, g.name.folded)
			a.twins[g.name.folded] = p
			s.undo = append(s.undo, func() { delete(a.twins, g.name.folded) })
		}
	}
	g.hidden = g.hidden || p.hidden
	if g.alias != "" && g.alias != a.alias {
		if old := l.aliases[g.alias]; old != a {
			point(l.aliases, g.alias, a)
			s.undo = append(s.undo, func() { point(l.aliases, g.alias, old) })
		}
		a.alias = g.alias
	}
	if old := p.names; len(old) == 0 || p.name.text != g.name.text && !g.name.placeholder() {
		l.setNames(p, renamed(old, g.name))
		s.undo = append(s.undo, func() { l.setNames(p, old) })
	}
	return p
}

// share parts the people on one key. The games so far stay with the one whose name the key bore most lately,
// or else with the first by name.
func (l *ledger) share(a *account, r *record, s *step) {
	var present []name
	for i, n := range r.personas {
		if g := l.guises[n]; g.account == a && !r.Players[i].Bot {
			present = append(present, g.name)
		}
	}
	claim := func(n name) int {
		if n.placeholder() {
			return maxNames + 1
		}
		if age := slices.IndexFunc(a.owner.names, n.same); age >= 0 {
			return age
		}
		return maxNames
	}
	heir := slices.MinFunc(present, func(x, y name) int {
		return cmp.Or(cmp.Compare(claim(x), claim(y)), cmp.Compare(x.folded, y.folded))
	})
	a.twins = map[string]*player{heir.folded: a.owner}
	for _, n := range a.owner.names {
		if !slices.ContainsFunc(present, n.same) {
			a.twins[n.folded] = a.owner
		}
	}
	s.undo = append(s.undo, func() { a.twins = nil })
}

func (n name) same(other name) bool { return n.folded == other.folded }

func renamed(old []name, latest name) []name {
	names := append(make([]name, 0, len(old)+1), latest)
	for _, n := range old {
		if !n.same(latest) && !n.placeholder() && len(names) < maxNames {
			names = append(names, n)
		}
	}
	return names
}

func (l *ledger) setNames(p *player, names []name) {
	l.touch(p)
	if len(p.names) > 0 && !p.name.placeholder() {
		old := p.name.folded
		if l.byName[old] = slices.DeleteFunc(l.byName[old], func(q *player) bool { return q == p }); len(l.byName[old]) == 0 {
			delete(l.byName, old)
		}
	}
	if p.names = names; len(names) > 0 {
		if p.name = names[0]; !p.name.placeholder() {
			l.byName[p.name.folded] = append(l.byName[p.name.folded], p)
		}
	}
	if !l.brief {
		l.clans.place(p)
	}
	l.touch(p)
}
