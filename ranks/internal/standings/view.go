package standings

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// A View reads the present generation as one transaction sees it.
type View struct {
	generation
	*epoch
	matches int // how many have been applied
	inOrder int // how many of those, from the first, are in time order

	players []*Player        // once loaded
	indexed *index           // likewise
	games   map[uint32]Games // by player, since a list of winners reads everyone's for each period
	memos   map[any]any      // the value of each *memo that this view has used
}

// A Cache keeps in memory what would be slow to read for every query. The zero value is empty.
// Only queries fill it, so none of them waits for a writer.
type Cache struct{ latest, prepared atomic.Pointer[epoch] }

// An epoch holds what is cached while only new results are applied.
type epoch struct {
	number    int
	settings  *storage.Settings
	decisions *identity.Decisions // as they are now
	applied   *identity.Decisions // as the generation has them
	hidden    map[model.PlayerID]bool

	roster  memo[[]*Player]
	index   memo[*index]
	model   memo[*rating.Model]
	clans   memo[*clanList]
	boards  boardCache
	answers answerCache
}

// View returns the standings that tx sees. The same settings must be given by the same pointer.
func (c *Cache) View(tx *storage.Tx, settings *storage.Settings) *View {
	state := LoadState(tx)
	v := &View{generation: generation{tx, prefixOf(state.Generation)}, matches: state.Matches, inOrder: state.InOrder, games: map[uint32]Games{}, memos: map[any]any{}}
	cached := c.latest.Load()
	fits := func(e *epoch) bool { return e != nil && e.number == state.Epoch && e.settings == settings }
	if v.epoch = cached; fits(cached) {
		return v
	}
	if v.epoch = c.prepared.Load(); !fits(v.epoch) {
		now, applied := tx.Decisions(), v.basis().Decisions
		v.epoch = &epoch{number: state.Epoch, settings: settings, decisions: now, applied: applied, hidden: applied.Survivors(now.Hidden, now.VoidPlayers)}
	}
	if !tx.Failed() && (cached == nil || cached.number <= state.Epoch) {
		c.latest.CompareAndSwap(cached, v.epoch)
	}
	return v
}

// preparedTypes is how many game types have their leaderboards prepared, the most played first.
const preparedTypes = 6

// Prepare loads the ranks of the epoch that tx is about to commit, so that the game does not wait for that afterwards.
// If the commit fails, the caller must call DropPrepared before the next write.
func (c *Cache) Prepare(tx *storage.Tx, settings *storage.Settings) {
	if c.InUse() {
		v := new(Cache).View(tx, settings)
		types := mostFirst(v.summary().GameTypes)
		for _, gameType := range append(types[:min(len(types), preparedTypes)], "") {
			v.Board(model.Scope{GameType: gameType}).sorted(model.ByRank)
		}
		c.prepared.Store(v.epoch)
	}
}

// InUse reports whether any query has been made.
func (c *Cache) InUse() bool { return c.latest.Load() != nil }

// DropPrepared undoes Prepare.
func (c *Cache) DropPrepared() { c.prepared.Store(nil) }

// Rules returns the rules in force.
func (v *View) Rules() model.Rules { return v.settings.Rules }

// Players returns every player, by number. The first is nil, as is the player of a bot's seat.
func (v *View) Players() []*Player {
	if v.players == nil {
		v.players = v.roster.get(v, v.loadPlayers)
	}
	return v.players
}

func (v *View) loadPlayers(old []*Player, since int) []*Player {
	players := append(make([]*Player, 0, len(old)+64), nil)
	for _, data := range v.bucket(playersBucket).From("") {
		if changed, _ := binary.Uvarint(data); int(changed) <= since && len(players) < len(old) {
			players = append(players, old[len(players)])
			continue
		}
		p := new(Player)
		if v.tx.Decode(data, p); int(p.Number) != len(players) {
			break
		}
		p.folded, p.hidden = identity.Fold(p.Name), v.hidden[p.ID]
		players = append(players, p)
	}
	if len(players)-1 != v.summary().Players {
		v.tx.Damaged()
	}
	return players
}

func (v *View) summary() (s summary) {
	v.bucket(headBucket).MustLoad(summaryKey, &s)
	return s
}

// PlayerAt returns the player with this number, or nil for zero.
func (v *View) PlayerAt(number uint32) *Player { return v.Players()[number] }

// Player returns the player that id leads to, hidden or not, or nil.
func (v *View) Player(id model.PlayerID) *Player {
	var number uint32
	v.bucket(numbersBucket).Load(storage.Key64(uint64(v.applied.Survivor(id))), &number)
	return v.PlayerAt(number)
}

// Hidden reports whether nothing of p may be shown.
func (p *Player) Hidden() bool { return p != nil && p.hidden }

// Listed reports whether p has a profile: they have a game, and are not hidden.
func (p *Player) Listed() bool { return p != nil && p.Total.Games > 0 && !p.hidden }

// ListedPlayer returns the player that id leads to, or ErrNotFound if they have no profile.
func (v *View) ListedPlayer(id model.PlayerID) (*Player, error) {
	if p := v.Player(id); p.Listed() {
		return p, nil
	}
	return nil, NoPlayer(id)
}

// NoPlayer is the error for an ID that leads to nobody.
func NoPlayer(id model.PlayerID) error { return fmt.Errorf("player %v: %w", id, model.ErrNotFound) }

// Games returns p's games, which are valid until the query ends.
func (v *View) Games(p *Player) Games {
	games, loaded := v.games[p.Number]
	if !loaded {
		games = v.bucket(gamesBucket).Get(storage.Key32(p.Number))
		v.games[p.Number] = games
	}
	if games.Len() != int(p.Total.Games) {
		v.tx.Damaged()
	}
	return games
}

func (v *View) career(p *Player) (c career) {
	v.bucket(careersBucket).MustLoad(storage.Key32(p.Number), &c)
	return c
}

// Match returns the match with this number, which is valid until the query ends.
func (v *View) Match(number uint32) *Match { return v.ReadMatch(number, new(Match)) }

// ReadMatch is Match, reusing the memory of m.
func (v *View) ReadMatch(number uint32, m *Match) *Match {
	m.Number = number
	v.bucket(matchesBucket).MustLoad(storage.Key32(number), m)
	return m
}

// Result returns the whole result that m was derived from.
func (v *View) Result(m *Match) *model.Result { return v.ReadResult(m, 0, new(model.Result)) }

// ReadResult is Result, reusing the memory of r. Given a player's number it is quicker,
// and may leave out the timeline, the events and what is in the entries of others.
func (v *View) ReadResult(m *Match, player uint32, r *model.Result) *model.Result {
	key := storage.MatchKey{Start: m.Start.Unix(), ID: m.ID}
	switch {
	case v.bucket(replacedBucket).Load(storage.Key64(uint64(m.ID)), (*storage.ResultRecord)(r)):
		return r
	case player == 0:
		return v.tx.ReadResult(key, r)
	default:
		return v.tx.SkimResult(key, r, func(entry int) bool { return entry < len(m.Seats) && m.Seats[entry].Player == player })
	}
}

// Model returns what the rating has learnt. The caller must not change it.
func (v *View) Model() *rating.Model {
	return v.model.get(v, func(*rating.Model, int) *rating.Model {
		m := new(rating.Model)
		v.bucket(headBucket).MustLoad(modelKey, m)
		return m
	})
}

// Overview says how much is stored.
func (v *View) Overview() model.Overview {
	s, board, rules := v.summary(), v.Board(model.Scope{}), v.Rules()
	o := model.Overview{
		Players: len(board.lines), Ranked: board.ranked, Matches: v.matches, RankMinGames: rules.RankMinGames, RankBy: cmp.Or(rules.RankBy, model.RankBySkill),
		GameTypes: mostFirst(s.GameTypes), Servers: mostFirst(s.Servers), Seasons: []string{},
	}
	if v.matches > 0 {
		o.First, o.Latest = s.times()
	}
	for _, season := range slices.SortedFunc(slices.Values(v.settings.Seasons), func(a, b model.Season) int { return a.From.Compare(b.From) }) {
		o.Seasons = append(o.Seasons, season.Name)
	}
	return o
}
