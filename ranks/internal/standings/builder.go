package standings

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// An Extension lets another package derive data of its own from the results. It is called once for each Builder,
// to make its tables, and returns the function to call after each match.
type Extension func(*Builder) func(*Applied)

// Applied is a match that has just been applied. Except in a rebuild, matches may come out of time order.
type Applied struct {
	Result *model.Result // its lists and maps are reused for the next match
	Match  *Match
}

// A Builder applies results to one generation. After a failed transaction it must be dropped.
type Builder struct {
	generation
	state   State
	inputs  inputs
	clans   clanRules
	void    map[model.PlayerID]bool
	summary summary
	model   rating.Model
	extend  func(*Applied)
	// rebuilding is true if the tables start empty. They then never use the transaction while matches are applied,
	// so the extension can run in a goroutine of its own.
	rebuilding bool

	players  map[model.PlayerID]*loadedPlayer
	accounts *Table[identity.Account]
	aliases  *Table[string]
	lastSeen map[string]appearance // by key, but not for keys that several people share

	// What has yet to be written.
	changed []*loadedPlayer
	matches []*Match
	tables  []func(end bool) (done bool)
	limit   int // see flush
}

// A loadedPlayer is a player that a Builder has loaded or created.
type loadedPlayer struct {
	Player
	playerDetails
	newGames Games
	created  bool // their ID is not in numbersBucket yet
	unsaved  bool
	void     bool
}

func newBuilder(tx *storage.Tx, state State, inputs inputs, extension Extension) *Builder {
	b := &Builder{
		generation: generation{tx, prefixOf(state.Generation)}, state: state, inputs: inputs, clans: newClanRules(inputs.Clans),
		void: inputs.Decisions.Survivors(inputs.Decisions.VoidPlayers), players: map[model.PlayerID]*loadedPlayer{}, lastSeen: map[string]appearance{},
	}
	b.accounts, b.aliases = NewTable[identity.Account](b, accountsBucket), NewTable[string](b, aliasesBucket)
	b.extend = extension(b)
	return b
}

// Resume returns a Builder that adds to the current generation, within one transaction.
func Resume(tx *storage.Tx, extension Extension) *Builder {
	state := LoadState(tx)
	g := generation{tx, prefixOf(state.Generation)}
	b := newBuilder(tx, state, g.inputs(), extension)
	g.bucket(headBucket).MustLoad(summaryKey, &b.summary)
	g.bucket(headBucket).MustLoad(modelKey, &b.model)
	return b
}

// Replace records that a better reading of a match has replaced old. That needs a rebuild.
// It keeps a copy of old, so that queries agree with the standings until then.
func (b *Builder) Replace(old *model.Result) {
	b.state.Stale = true
	if replaced, key := b.bucket(replacedBucket), storage.Key64(uint64(old.ID)); replaced.Get(key) == nil {
		replaced.Save(key, (*storage.ResultRecord)(old))
	}
}

// Skip records that a stored result is left for a rebuild to apply.
func (b *Builder) Skip() { b.state.Stale = true }

// Commit writes all that was applied.
func (b *Builder) Commit() {
	b.flush(math.MaxInt, everything)
	b.state.save(b.tx)
}

// A flushLevel says how much of what a Builder holds is to be written.
type flushLevel int

const (
	finishedOnly flushLevel = iota // the matches, and the finished values of tables
	withPlayers
	everything
)

// flush writes until the transaction holds about limit bytes, and reports whether all that was asked for is written.
func (b *Builder) flush(limit int, level flushLevel) (done bool) {
	b.limit = limit
	for ; len(b.matches) > 0 && !b.full(); b.matches = b.matches[1:] {
		b.bucket(matchesBucket).Put(storage.Key32(b.matches[0].Number), b.tx.Encode(b.matches[0]))
		b.matches[0] = nil
	}
	done = len(b.matches) == 0
	if level >= withPlayers {
		slices.SortFunc(b.changed, func(p, q *loadedPlayer) int { return cmp.Compare(p.Number, q.Number) })
		for ; len(b.changed) > 0 && !b.full(); b.changed = b.changed[1:] {
			b.save(b.changed[0])
			b.changed[0] = nil
		}
		done = done && len(b.changed) == 0
	}
	for _, flushTable := range b.tables {
		done = done && flushTable(level == everything)
	}
	if done && level == everything {
		b.bucket(headBucket).Save(summaryKey, &b.summary)
		b.bucket(headBucket).Save(modelKey, &b.model)
	}
	return done
}

func (b *Builder) full() bool { return b.tx.Written() >= b.limit }

func (b *Builder) save(p *loadedPlayer) {
	key, bucket := storage.Key32(p.Number), b.bucket(gamesBucket)
	if len(p.newGames) > 0 {
		games := slices.Concat(bucket.Get(key), p.newGames)
		bucket.Put(key, games)
		p.Total, p.first = games.totals(0, nil, false), games.Match(0)
	}
	p.newGames, p.unsaved, p.changed = nil, false, uint32(b.state.Matches)
	b.bucket(playersBucket).Put(key, b.tx.Encode(&p.Player))
	b.bucket(detailsBucket).Put(key, b.tx.Encode(&p.playerDetails))
	if p.created {
		b.bucket(numbersBucket).Save(storage.Key64(uint64(p.ID)), p.Number)
		p.created = false
	}
}

// load loads or creates the player with this ID, or the one that they were merged into.
func (b *Builder) load(id model.PlayerID) *loadedPlayer {
	id = b.inputs.Decisions.Survivor(id)
	p := b.players[id]
	if p == nil {
		p = &loadedPlayer{void: b.void[id]}
		var number uint32
		if b.bucket(numbersBucket).Load(storage.Key64(uint64(id)), &number) {
			b.bucket(playersBucket).MustLoad(storage.Key32(number), &p.Player)
			b.bucket(detailsBucket).MustLoad(storage.Key32(number), &p.playerDetails)
		} else {
			b.summary.Players++
			p.created = true
			p.Number, p.ID, p.Rating = uint32(b.summary.Players), id, startingRating(b.inputs.Decisions, id, &b.model)
		}
		b.players[id] = p
	}
	return p
}

// markChanged records that p has to be written.
func (b *Builder) markChanged(p *loadedPlayer) {
	if !p.unsaved {
		p.unsaved, b.changed = true, append(b.changed, p)
	}
}

// startingRating returns a player's rating before their first game: the admin's, or else a newcomer's.
func startingRating(d *identity.Decisions, id model.PlayerID, m *rating.Model) rating.Player {
	value := d.Rating(id)
	if value == 0 {
		return rating.Player{}
	}
	// The model's estimate for a player who starts at value is a little higher than value, so start lower by as much.
	return rating.StartAt(2*value - m.Estimate(rating.StartAt(value), "", time.Unix(0, 0)).Value)
}
