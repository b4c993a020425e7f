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

// idFacts collects what distinguishes one match from all others: which map opened when on which server, and who logged in when.
// The match ID is their hash. Stored matches are recognised by that ID, so what goes into it must never change.
//
// The port is only in the file's name, and servers often share a name, so only the logins tell apart two servers
// that open the same map in the same second. Those up to the start are taken, or else the first one after it,
// so that a log gives the same ID however much of it has been written.
type idFacts struct {
	facts    []byte
	hasLogin bool
}

// add keeps only ASCII, which is the same in every encoding that the log may be saved in.
func (id *idFacts) add(facts ...string) {
	if len(id.facts) > logtext.MaxLine {
		return
	}
	for _, c := range []byte(strings.Join(facts, "\t") + "\n") {
		if c < utf8.RuneSelf {
			id.facts = append(id.facts, c)
		}
	}
}

func (id *idFacts) connect(at float64, e *event.Connect, started bool) {
	if !started || !id.hasLogin {
		id.add(strconv.Itoa(int(at)), strconv.Itoa(e.Player), e.Key)
		id.hasLogin = true
	}
}

func (id *idFacts) matchID() ranks.MatchID {
	sum := sha256.Sum256(id.facts)
	return ranks.MatchID(binary.BigEndian.Uint64(sum[:]))
}
