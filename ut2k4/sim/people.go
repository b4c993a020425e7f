package sim

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"math"
	"math/rand/v2"
	"strconv"
)

// Person is someone who may connect. Only Name is needed; the rest follows from it.
type Person struct {
	Name     string
	Key      string  // the key hash of the log's C line
	GlobalID string  // what WebAdmin shows: a different value for the same person
	Skill    float64 // hidden from the sidecar; 1 is typical, and 2 wins two duels in three against that
	// Attendance is how often the crowd brings this person, relative to the others.
	Attendance float64
	Admin      bool
	Clan       string // the tag that NewPeople put in the name, if any
}

// Named returns a typical person whose key and Global ID follow from the name.
func Named(name string) Person { return Person{Name: name}.withDefaults() }

func (p Person) withDefaults() Person {
	sum := sha256.Sum256([]byte(p.Name))
	p.Key = cmp.Or(p.Key, hex.EncodeToString(sum[:16]))
	p.GlobalID = cmp.Or(p.GlobalID, hex.EncodeToString(sum[16:]))
	p.Skill = cmp.Or(p.Skill, 1)
	p.Attendance = cmp.Or(p.Attendance, 1)
	return p
}

var (
	handles = []string{
		"Flakjack", "Vesper", "Nitro", "Señor_Rocket", "Wisp", "Gibbs", "Halcyon", "Mantis", "Zoë", "Ricochet", "Tundra", "Pixel",
		"Kestrel", "Dodger", "Ember", "Björn", "Static", "Quasar", "Moth", "Havoc", "Juniper", "Lagspike", "Onyx", "Comet",
		"Biohazard", "Sable", "Torque", "Mirage", "Glitch", "Rook", "Nova", "Camper", "Fennec", "Vortex", "Echo", "Shrapnel",
		"Lumen", "Grit", "Zephyr", "Cinder", "Bolt", "Marrow", "Jinx", "Paradox", "Slug", "Tempest", "Umbra", "<Waffle>",
	}
	clanTags = []string{"[FLAK]", "{SR}", "=NW=", "[UDMG]"}
)

// NewPeople returns n people of uneven skill and attendance. About half wear a clan's tag.
func NewPeople(seed uint64, n int) []Person {
	rng := rand.New(rand.NewPCG(seed, 1))
	people := make([]Person, n)
	for i := range people {
		name := handles[i%len(handles)]
		if round := i / len(handles); round > 0 {
			name += strconv.Itoa(round + 1)
		}
		var tag string
		if clan := rng.IntN(2 * len(clanTags)); clan < len(clanTags) {
			tag = clanTags[clan]
		}
		people[i] = Person{
			Name:       tag + name,
			Clan:       tag,
			Skill:      math.Exp(0.55 * rng.NormFloat64()),
			Attendance: math.Exp(0.9 * rng.NormFloat64()),
		}.withDefaults()
	}
	return people
}
