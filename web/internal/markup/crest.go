package markup

import (
	"hash/fnv"
	"html/template"
	"math/rand/v2"
	"strconv"

	"github.com/fairfrag/fairfrag/ranks"
)

// crestColours is the number of .c0, .c1 … classes in ranks.css.
const crestColours = 8

// crestShapes are the corners of what one cell of a crest can hold: one of four triangles, or the whole square.
var crestShapes = [][][2]byte{
	{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 0}, {0, 1}}, {{0, 0}, {1, 1}, {0, 1}}, {{1, 0}, {1, 1}, {0, 1}},
	{{0, 0}, {1, 0}, {1, 1}, {0, 1}},
}

// Crest returns a player's emblem. It is made from the ID, so a new name does not change it.
func Crest(id ranks.PlayerID) template.HTML { return crest(uint64(id)) }

// ClanCrest returns a clan's emblem.
func ClanCrest(tag string) template.HTML {
	h := fnv.New64a()
	h.Write([]byte(tag))
	return crest(h.Sum64())
}

// crest draws a random, mirrored pattern on a grid of four by four.
func crest(seed uint64) template.HTML {
	random := rand.NewPCG(seed, 0)
	svg := make([]byte, 0, 320)
	svg = append(svg, `<svg class="crest c`+strconv.Itoa(int(random.Uint64()%crestColours))+`" viewBox="-1 -1 6 6" aria-hidden="true"><path d="`...)
	for cell := range byte(8) {
		x, y := cell%2, cell/2
		// The outer cells are often empty, which gives the crest an outline.
		choices := len(crestShapes) + 3*int(1-x)
		shape := int(random.Uint64() % uint64(choices))
		if shape >= len(crestShapes) {
			continue
		}
		for _, mirrored := range []bool{false, true} {
			command := byte('M')
			for _, corner := range crestShapes[shape] {
				across := x + corner[0]
				if mirrored {
					across = 4 - across
				}
				svg, command = append(svg, command, '0'+across, ' ', '0'+y+corner[1]), ' '
			}
		}
	}
	return template.HTML(append(svg, `"/></svg>`...))
}
