package control

import (
	"errors"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// Each call is one connection, in gob: the server's version, one request (an import's bytes follow it),
// and replies until one is Done.

// version must rise with any change to request, reply or the types in them.
const version = 1

var errOtherVersion = errors.New("it is another version of fairfrag; restart it, so that both are the same")

const (
	helloTimeout = 3 * time.Second
	// stallTimeout keeps a command that has stopped from holding a transaction open in run.
	stallTimeout = 30 * time.Second
)

type op uint8

const (
	opHello op = iota
	opAdd
	opImport
	opTop
	opEveryone
	opLatest
	opLookup
	opChance
	opEach
	opFind
	opMerge
	opUnmerge
	opHide
	opShow
	opBackup
	opExport
)

// request holds the arguments of whichever method Op names.
type request struct {
	Op       op
	N        int
	Text     string
	ID, Into ranks.PlayerID
	Results  []ranks.Result
	Who      []ranks.Who
	Teams    [2][]rating.Estimate
	Now      time.Time
}

// reply holds what a method returned or, unless Done, one piece of what it wrote or visited.
type reply struct {
	Done       bool
	Err        string
	Added      ranks.Added
	Rows       []ranks.Row
	Matches    []ranks.Scoreboard
	Standings  []ranks.Standing
	Chance     float64
	Candidates []ranks.Candidate
	IDs        []ranks.PlayerID
	Result     *ranks.Result
	Data       []byte
}
