package model

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"math"
	"strconv"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/random"
)

// Person is someone who may connect. Only Name is required; the other fields have defaults.
type Person struct {
	Name     string
	Key      string  // the key hash of the log's C line
	GlobalID string  // the ID that WebAdmin shows, which differs from Key
	Skill    float64 // hidden from fairfrag; 1 is typical, and a 2 wins two duels in three against a 1
	// Attendance is how often this person is part of the crowd, relative to the others.
	Attendance float64
	Admin      bool
	Clan       string // the tag that NewPeople put in the name, if any
}

// WithDefaults fills in the fields that p leaves empty. The key and the Global ID are derived from the name.
func WithDefaults(p Person) Person {
	sum := sha256.Sum256([]byte(p.Name))
	p.Key = cmp.Or(p.Key, hex.EncodeToString(sum[:16]))
	p.GlobalID = cmp.Or(p.GlobalID, hex.EncodeToString(sum[16:]))
	p.Skill = cmp.Or(p.Skill, 1)
	p.Attendance = cmp.Or(p.Attendance, 1)
	return p
}

var (
	nicknames = []string{
		"Flakjack", "Vesper", "Nitro", "Señor_Rocket", "Wisp", "Gibbs", "Halcyon", "Mantis", "Zoë", "Ricochet", "Tundra", "Pixel",
		"Kestrel", "Dodger", "Ember", "Björn", "Static", "Quasar", "Moth", "Havoc", "Juniper", "Lagspike", "Onyx", "Comet",
		"Biohazard", "Sable", "Torque", "Mirage", "Glitch", "Rook", "Nova", "Camper", "Fennec", "Vortex", "Echo", "Shrapnel",
		"Lumen", "Grit", "Zephyr", "Cinder", "Bolt", "Marrow", "Jinx", "Paradox", "Slug", "Tempest", "Umbra", "<Waffle>",
	}
	clanTags = []string{"[FLAK]", "{SR}", "=NW=", "[UDMG]"}
)

// NewPeople returns n people of uneven skill and attendance. About half wear a clan's tag.
func NewPeople(seed uint64, n int) []Person {
	rng := random.New(seed, 1)
	people := make([]Person, n)
	for i := range people {
		name := nicknames[i%len(nicknames)]
		if round := i / len(nicknames); round > 0 {
			name += strconv.Itoa(round + 1)
		}
		var tag string
		if clan := rng.IntN(2 * len(clanTags)); clan < len(clanTags) {
			tag = clanTags[clan]
		}
		people[i] = WithDefaults(Person{
			Name:       tag + name,
			Clan:       tag,
			Skill:      math.Exp(0.55 * rng.NormFloat64()),
			Attendance: math.Exp(0.9 * rng.NormFloat64()),
		})
	}
	return people
}
