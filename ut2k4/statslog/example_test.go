package statslog_test

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

const shortMatch = `0	NG	2024-3-9 20:5:7	0	CTF-Face3	Face	Epic	XGame.xCTFGame	Capture the Flag
2	C	0	0123456789abcdef0123456789abcdef
2	G	NameChange	0	Ann
2	G	TeamChange	0	1
11	SG
70	S	0	1.00	critical_frag
95	S	0	5.00	flag_cap_final
95	T	1	1.00	flag_cap
95	EG	teamscorelimit	0
`

func ExampleRead() {
	r, err := statslog.Read(strings.NewReader(shortMatch), time.UTC, statslog.Rules{MinPlaySeconds: 60, MinMatchSeconds: 300})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(r.GameType, r.Winner, r.Players[0].Name, r.Players[0].Score)
	// Output: CTF blue Ann 7
}

func ExampleParser() {
	parser := statslog.NewParser(time.UTC, func(at float64, event statslog.Event) error {
		if e, ok := event.(*statslog.Score); ok {
			fmt.Println(at, e.Reason, e.Points)
		}
		return nil
	})
	if _, err := io.WriteString(parser, shortMatch); err != nil {
		fmt.Println(err)
	}
	// Output:
	// 70 critical_frag 1
	// 95 flag_cap_final 5
}
