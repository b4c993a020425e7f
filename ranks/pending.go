package ranks

import (
	"errors"
	"io"
	"time"

	"go.etcd.io/bbolt"

	"github.com/fairfrag/fairfrag/ranks/rating"
)

// Signatures only, until the store lands.
var errPending = errors.ErrUnsupported

type Store struct{}

// Added counts what Add did with the results it was given.
type Added struct{ New, Replaced, Duplicate int }

func Open(path string, opts Options) (*Store, error)                       { return nil, errPending }
func (r *Result) Validate() error                                          { return errPending }
func (r *Result) Rated(player func(entry int) *rating.Player) rating.Match { return rating.Match{} }
func (s *Store) Close() error                                              { return errPending }
func (s *Store) Warm() error                                               { return errPending }
func (s *Store) Bolt() *bbolt.DB                                           { return nil }
func (s *Store) Rules() Rules                                              { return DefaultRules() }
func (s *Store) Version() uint64                                           { return 0 }
func (s *Store) Add(results ...Result) (Added, error)                      { return Added{}, errPending }
func (s *Store) Top(n int) ([]Row, error)                                  { return nil, errPending }
func (s *Store) Everyone() ([]Row, error)                                  { return nil, errPending }
func (s *Store) Latest(n int) ([]Scoreboard, error)                        { return nil, errPending }
func (s *Store) Lookup(who []Who, gameType string, now time.Time) ([]Standing, error) {
	return nil, errPending
}
func (s *Store) Chance(gameType string, red, blue []rating.Estimate) (float64, error) {
	return 0, errPending
}
func (s *Store) Link(alias, key string) error                              { return errPending }
func (s *Store) Each(visit func(r Result, players []PlayerID) error) error { return errPending }
func (s *Store) Find(nameOrID string) ([]Candidate, error)                 { return nil, errPending }
func (s *Store) Merge(from, into PlayerID) error                           { return errPending }
func (s *Store) Unmerge(id PlayerID) ([]PlayerID, error)                   { return nil, errPending }
func (s *Store) Hide(id PlayerID) error                                    { return errPending }
func (s *Store) Show(id PlayerID) error                                    { return errPending }
func (s *Store) Backup(w io.Writer) error                                  { return errPending }
func (s *Store) Export(w io.Writer) error                                  { return errPending }
func (s *Store) Import(r io.Reader) (Added, error)                         { return Added{}, errPending }
func (s *Store) Overview() (Overview, error)                               { return Overview{}, errPending }
func (s *Store) Board(q BoardQuery) (Board, error)                         { return Board{}, errPending }
func (s *Store) Player(id PlayerID) (Profile, error)                       { return Profile{}, errPending }
func (s *Store) Matches(q MatchQuery) (MatchList, error)                   { return MatchList{}, errPending }
func (s *Store) Match(id MatchID) (Match, error)                           { return Match{}, errPending }
func (s *Store) Clans(p Page) (ClanList, error)                            { return ClanList{}, errPending }
func (s *Store) Clan(tag string, members Page) (Clan, error)               { return Clan{}, errPending }
func (s *Store) Fairness(gameType string) (Fairness, error)                { return Fairness{}, errPending }

// Candidate is a player as the admin sees them.
type Candidate struct {
	Row
	Hidden bool
	Merged []PlayerID // the IDs that were merged into this one
}
