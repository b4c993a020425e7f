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

// An Extension derives more from the results. It is called once for each Builder, to make its tables,
// and returns what to do with each match.
type Extension func(*Builder) func(*Applied)

// Applied is a match that has just been applied. A late one comes out of time order, until the next rebuild.
type Applied struct {
	Result *model.Result // its lists and maps are reused for the next match
	Match  *Match
}

// A Builder applies results to one generation. After a failed transaction it must be dropped.
type Builder struct {
	generation
	state   State
	basis   basis
	clans   clanRules
	void    map[model.PlayerID]bool
	summary summary
	model   rating.Model
	extend  func(*Applied)
	// rebuilding is true if the tables start empty. They then read nothing, so the extension can run beside the rest.
	rebuilding bool

	players  map[model.PlayerID]*openPlayer
	accounts *Table[identity.Account]
	aliases  *Table[string]
	lastSeen map[string]sighting // by key, for those that one person has to themselves

	// What has yet to be written.
	changed []*openPlayer
	matches []*Match
	tables  []func(end bool) (done bool)
	limit   int
}

// An openPlayer is a player that a Builder has loaded or created.
type openPlayer struct {
	Player
	career
	newGames Games
	unsaved  bool
	void     bool
}

func newBuilder(tx *storage.Tx, state State, basis basis, extension Extension) *Builder {
	b := &Builder{
		generation: generation{tx, prefixOf(state.Generation)}, state: state, basis: basis, clans: newClanRules(basis.Clans),
		void: basis.Decisions.Survivors(basis.Decisions.VoidPlayers), players: map[model.PlayerID]*openPlayer{}, lastSeen: map[string]sighting{},
	}
	b.accounts, b.aliases = NewTable[identity.Account](b, accountsBucket), NewTable[string](b, aliasesBucket)
	b.extend = extension(b)
	return b
}

// Resume returns a Builder that adds to the present generation, within one transaction.
func Resume(tx *storage.Tx, extension Extension) *Builder {
	state := LoadState(tx)
	g := generation{tx, prefixOf(state.Generation)}
	b := newBuilder(tx, state, g.basis(), extension)
	g.bucket(headBucket).MustLoad(summaryKey, &b.summary)
	g.bucket(headBucket).MustLoad(modelKey, &b.model)
	return b
}

// Replace notes that a better reading has taken the place of old. That takes a rebuild,
// and until then queries go on with the reading that was applied.
func (b *Builder) Replace(old *model.Result) {
	b.state.Stale = true
	if replaced, key := b.bucket(replacedBucket), storage.Key64(uint64(old.ID)); replaced.Get(key) == nil {
		replaced.Save(key, (*storage.ResultRecord)(old))
	}
}

// Skip notes that a stored result is left for a rebuild to apply.
func (b *Builder) Skip() { b.state.Stale = true }

// Commit writes all that was applied.
func (b *Builder) Commit() {
	b.flush(math.MaxInt, everything)
	b.state.Save(b.tx)
}

// An extent is how much of what a Builder holds is to be written.
type extent int

const (
	finishedOnly extent = iota // the matches, and the finished values of tables
	withPlayers
	everything
)

// flush writes until the transaction holds about limit bytes, and reports whether all that was asked for is written.
func (b *Builder) flush(limit int, what extent) (done bool) {
	b.limit = limit
	for ; len(b.matches) > 0 && !b.full(); b.matches = b.matches[1:] {
		b.bucket(matchesBucket).Put(storage.Key32(b.matches[0].Number), b.tx.Encode(b.matches[0]))
		b.matches[0] = nil
	}
	done = len(b.matches) == 0
	if what >= withPlayers {
		slices.SortFunc(b.changed, func(p, q *openPlayer) int { return cmp.Compare(p.Number, q.Number) })
		for ; len(b.changed) > 0 && !b.full(); b.changed = b.changed[1:] {
			b.save(b.changed[0])
			b.changed[0] = nil
		}
		done = done && len(b.changed) == 0
	}
	for _, flushTable := range b.tables {
		done = done && flushTable(what == everything)
	}
	if done && what == everything {
		b.bucket(headBucket).Save(summaryKey, &b.summary)
		b.bucket(headBucket).Save(modelKey, &b.model)
	}
	return done
}

func (b *Builder) full() bool { return b.tx.Written() >= b.limit }

func (b *Builder) save(p *openPlayer) {
	key, bucket := storage.Key32(p.Number), b.bucket(gamesBucket)
	if len(p.newGames) > 0 {
		games := slices.Concat(bucket.Get(key), p.newGames)
		bucket.Put(key, games)
		p.Total = games.totals(0, nil, false)
	}
	p.newGames, p.unsaved, p.changed = nil, false, uint32(b.state.Matches)
	b.bucket(playersBucket).Put(key, b.tx.Encode(&p.Player))
	b.bucket(careersBucket).Put(key, b.tx.Encode(&p.career))
	b.bucket(numbersBucket).Save(storage.Key64(uint64(p.ID)), p.Number)
}

// open loads or creates the player that id leads to.
func (b *Builder) open(id model.PlayerID) *openPlayer {
	id = b.basis.Decisions.Survivor(id)
	p := b.players[id]
	if p == nil {
		p = &openPlayer{void: b.void[id]}
		var number uint32
		if b.bucket(numbersBucket).Load(storage.Key64(uint64(id)), &number) {
			b.bucket(playersBucket).MustLoad(storage.Key32(number), &p.Player)
			b.bucket(careersBucket).MustLoad(storage.Key32(number), &p.career)
		} else {
			b.summary.Players++
			p.Number, p.ID, p.Rating = uint32(b.summary.Players), id, startingRating(b.basis.Decisions, id, &b.model)
		}
		b.players[id] = p
	}
	return p
}

// touch notes that p has to be written.
func (b *Builder) touch(p *openPlayer) {
	if !p.unsaved {
		p.unsaved, b.changed = true, append(b.changed, p)
	}
}

// startingRating returns what is known of a player before their first game.
func startingRating(d *identity.Decisions, id model.PlayerID, m *rating.Model) rating.Player {
	value := d.Rating(id)
	if value == 0 {
		return rating.Player{}
	}
	// The model also credits them with being better known than others, which would put them above the given value.
	return rating.StartAt(2*value - m.Estimate(rating.StartAt(value), "", time.Unix(0, 0)).Value)
}
