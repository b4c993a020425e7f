package rankstest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
)

const (
	clanSize = 6
	regulars = 20
)

type person struct {
	key, alias string
	tag, name  string
	skill      float64 // 1 is average
}

type generator struct {
	*rand.Rand
	perMatch int
	people   []person
	clans    [][]*person
	next     int // whose turn it is, so that everyone gets to play
}

func newGenerator(c Community) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(c.Seed, 0)), perMatch: c.PerMatch, people: make([]person, c.Players)}
	hash := func() string { return fmt.Sprintf("%016x%016x", g.Uint64(), g.Uint64()) }
	var tag string
	for i := range g.people {
		p := &g.people[i]
		*p = person{key: hash(), alias: hash(), skill: math.Exp(0.35 * g.NormFloat64())}
		if i/clanSize%3 == 0 { // a third are in clans
			if i%clanSize == 0 {
				letters := []byte{byte('A' + g.IntN(26)), byte('A' + g.IntN(26)), byte('A' + g.IntN(26))}
				tag, g.clans = fmt.Sprintf(pick(g.Rand, []string{"[%s]", "[%s]", "-=%s=-", "{%s}"}), letters), append(g.clans, nil)
			}
			p.tag, g.clans[len(g.clans)-1] = tag, append(g.clans[len(g.clans)-1], p)
		}
		p.name = p.tag + nickname(g.Rand)
	}
	return g
}

func (g *generator) anyone() *person {
	switch n, draw := len(g.people), g.IntN(8); {
	case draw == 0:
		return &g.people[g.IntN(min(regulars, n))]
	case draw < 5:
		g.next++
		return &g.people[g.next%n]
	default:
		return &g.people[int(float64(n)*math.Pow(g.Float64(), 2))]
	}
}

var syllables = strings.Fields("ax bel cor dra el fen gor hex ix jun kal lor mak nyx or pyx quil rav sol tor ul vex wyn xan yor zed né zö")

func nickname(rng *rand.Rand) string {
	name := pick(rng, syllables) + pick(rng, syllables)
	if rng.IntN(2) == 0 {
		name += pick(rng, syllables)
	}
	if rng.IntN(3) == 0 {
		name += strconv.Itoa(rng.IntN(100))
	}
	return strings.ToUpper(name[:1]) + name[1:]
}
