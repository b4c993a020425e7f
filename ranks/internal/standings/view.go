package standings

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// A View reads the current generation as one transaction sees it.
type View struct {
	generation
	*epoch
	matches int // how many have been applied
	inOrder int // how many of those, from the first, are in time order

	// What this view has loaded so far.
	players []*Player
	indexed *index
	games   map[uint32]Games // by player
	memos   map[any]any      // by *memo
}

// Rules returns the rules in force.
func (v *View) Rules() model.Rules { return v.settings.Rules }

// Players returns every player, by number. The first is nil, since zero stands for a bot.
func (v *View) Players() []*Player {
	if v.players == nil {
		v.players = v.allPlayers.get(v, v.loadPlayers)
	}
	return v.players
}

// loadPlayers reads those of the old players who have been in a match since, and all new ones.
func (v *View) loadPlayers(old []*Player, since int) []*Player {
	bucket, count := v.bucket(playersBucket), v.summary().Players
	decode := func(data []byte) *Player {
		p := new(Player)
		v.tx.Decode(data, p)
		p.folded, p.hidden = identity.Fold(p.Name), v.hidden[p.ID]
		return p
	}
	players := make([]*Player, max(len(old), 1), count+1)
	copy(players, old)
	var m Match
	for number := since; number < v.matches && len(old) > 0; number++ {
		for _, part := range v.ReadMatch(uint32(number), &m).Participants {
			if n := part.Player; n != 0 && int(n) < len(old) && players[n] == old[n] {
				if players[n] = decode(bucket.Get(storage.Key32(n))); players[n].Number != n {
					v.tx.Damaged()
				}
			}
		}
	}
	for _, data := range bucket.From(storage.Key32(uint32(len(players)))) {
		p := decode(data)
		if int(p.Number) != len(players) {
			break
		}
		players = append(players, p)
	}
	if len(players)-1 != count {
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

// Player returns the player with this ID, or the one that they were merged into, or nil. They may be hidden.
func (v *View) Player(id model.PlayerID) *Player {
	var number uint32
	v.bucket(numbersBucket).Load(storage.Key64(uint64(v.applied.Survivor(id))), &number)
	return v.PlayerAt(number)
}

// Hidden reports whether the admin has hidden or voided p.
func (p *Player) Hidden() bool { return p != nil && p.hidden }

// Listed reports whether p has a profile: they have a game, and are not hidden.
func (p *Player) Listed() bool { return p != nil && p.Total.Games > 0 && !p.hidden }

// ListedPlayer is like Player, but returns ErrNotFound unless the player is Listed.
func (v *View) ListedPlayer(id model.PlayerID) (*Player, error) {
	if p := v.Player(id); p.Listed() {
		return p, nil
	}
	return nil, NoPlayer(id)
}

// NoPlayer returns the error for an unknown ID.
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

func (v *View) details(p *Player) (c playerDetails) {
	v.bucket(detailsBucket).MustLoad(storage.Key32(p.Number), &c)
	return c
}

// Match returns the match with this number, which is valid until the query ends.
func (v *View) Match(number uint32) *Match { return v.ReadMatch(number, new(Match)) }

// ReadMatch is like Match, but reuses the memory of m.
func (v *View) ReadMatch(number uint32, m *Match) *Match {
	m.Number = number
	v.bucket(matchesBucket).MustLoad(storage.Key32(number), m)
	return m
}

// Result returns the whole result that m was derived from.
func (v *View) Result(m *Match) *model.Result { return v.ReadResult(m, 0, new(model.Result)) }

// ReadResult is like Result, but reuses the memory of r. If player is not zero it is quicker,
// because it may leave out the timeline, the events and the entries of other players.
func (v *View) ReadResult(m *Match, player uint32, r *model.Result) *model.Result {
	key := storage.MatchKey{Start: m.Start.Unix(), ID: m.ID}
	switch {
	case v.bucket(replacedBucket).Load(storage.Key64(uint64(m.ID)), (*storage.ResultRecord)(r)):
		return r
	case player == 0:
		return v.tx.ReadResult(key, r)
	default:
		return v.tx.SkimResult(key, r, func(entry int) bool { return entry < len(m.Participants) && m.Participants[entry].Player == player })
	}
}

// Model returns the rating model. The caller must not change it.
func (v *View) Model() *rating.Model {
	return v.model.get(v, func(*rating.Model, int) *rating.Model {
		m := new(rating.Model)
		v.bucket(headBucket).MustLoad(modelKey, m)
		return m
	})
}

// Overview summarises what is stored.
func (v *View) Overview() model.Overview {
	s, board, rules := v.summary(), v.Board(model.Scope{}), v.Rules()
	o := model.Overview{
		Players: board.size(), Ranked: board.ranked, Matches: v.matches, RankMinGames: rules.RankMinGames, RankBy: cmp.Or(rules.RankBy, model.RankBySkill),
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
