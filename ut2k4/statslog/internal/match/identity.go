package match

import (
	"crypto/sha256"
	"encoding/binary"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
)

// identity collects what tells one match from all others: when which map opened on which server, and who came when.
// Stored matches are recognised by it, so it must never change.
//
// The port is only in the file's name, and servers often share a name, so the logins are what separates two
// that open the same map in the same second. Only those up to the start are taken, or the first if it came later:
// any reading of the log that is long enough to count has them all.
type identity struct {
	facts    []byte
	hasLogin bool
}

// add keeps only ASCII, which is the same in every encoding that the log may be saved in.
func (id *identity) add(facts ...string) {
	if len(id.facts) > logtext.MaxLine {
		return
	}
	for _, c := range []byte(strings.Join(facts, "\t") + "\n") {
		if c < utf8.RuneSelf {
			id.facts = append(id.facts, c)
		}
	}
}

func (id *identity) connect(at float64, e *event.Connect, started bool) {
	if !started || !id.hasLogin {
		id.add(strconv.Itoa(int(at)), strconv.Itoa(e.Player), e.Key)
		id.hasLogin = true
	}
}

func (id *identity) matchID() ranks.MatchID {
	sum := sha256.Sum256(id.facts)
	return ranks.MatchID(binary.BigEndian.Uint64(sum[:]))
}
