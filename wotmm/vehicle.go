package wotmm

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

// The highest tier of a vehicle and of a battle. Both start at 1.
const (
	MaxTier       = 10
	MaxBattleTier = 12
)

// Class is a kind of vehicle.
type Class uint8

// The classes. A Scout is a fast light tank; a slow one is Light.
const (
	Light Class = iota
	Scout
	Medium
	Heavy
	TD
	SPG
	NumClasses = iota
)

var classNames = [NumClasses]string{"light", "scout", "medium", "heavy", "td", "spg"}

func (c Class) String() string { return classNames[c] }

// MarshalText writes the class's name.
func (c Class) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// ParseClass reads a class's name in any letter case.
func ParseClass(name string) (Class, error) {
	i := slices.Index(classNames[:], strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return 0, fmt.Errorf("unknown class %q: use one of %s", name, strings.Join(classNames[:], ", "))
	}
	return Class(i), nil
}

// Range is the lowest and the highest battle tier that a vehicle meets.
type Range [2]int

func (r Range) String() string { return fmt.Sprintf("%d-%d", r[0], r[1]) }

func (r Range) valid() bool { return 1 <= r[0] && r[0] <= r[1] && r[1] <= MaxBattleTier }

// Vehicle is all that the matchmaker knows about what a player drives. Rules.Vehicle makes one.
type Vehicle struct {
	Name        string // may be empty
	Tier        int
	Class       Class
	Weight      float64 // counted to three decimals
	BattleTiers Range
}

// Weights are added as whole thousandths, so that a battle exactly on a limit is judged the same everywhere.
const (
	weightUnit = 1000
	maxWeight  = 10_000
)

func (v *Vehicle) units() int64 { return int64(v.Weight*weightUnit + 0.5) }

func (v *Vehicle) validate() error {
	switch {
	case v.Tier < 1 || v.Tier > MaxTier:
		return tierError(v.Tier)
	case v.Class >= NumClasses:
		return fmt.Errorf("unknown class %d", v.Class)
	case !(v.Weight >= 1.0/weightUnit && v.Weight <= maxWeight):
		return fmt.Errorf("weight %g is out of range: use 0.001 to %d", v.Weight, maxWeight)
	case !v.BattleTiers.valid():
		return fmt.Errorf("battle tiers %v are out of range: give the lowest, then the highest, from 1 to %d", v.BattleTiers, MaxBattleTier)
	}
	return nil
}

func tierError(tier int) error {
	return fmt.Errorf("tier %d is out of range: use 1 to %d", tier, MaxTier)
}

// Vehicle returns the known vehicle of that name, or else an ordinary one of that tier and class.
// Pass "" or 0 for what is not given. A tier or class that contradicts a known name is an error.
func (r *Rules) Vehicle(name string, tier int, class string) (Vehicle, error) {
	known, ok := r.named[nameKey(name)]
	if ok {
		tier, class = cmp.Or(tier, known.Tier), cmp.Or(class, known.Class.String())
	}
	switch {
	case name != "" && (tier == 0 || class == ""):
		return Vehicle{}, fmt.Errorf("unknown vehicle %q: check its spelling, or give its tier and class", name)
	case class == "":
		return Vehicle{}, fmt.Errorf("no class: give a known vehicle, or a tier and one of %s", strings.Join(classNames[:], ", "))
	case tier == 0:
		return Vehicle{}, fmt.Errorf("no tier: give a known vehicle, or a class and a tier from 1 to %d", MaxTier)
	case tier < 1 || tier > MaxTier:
		return Vehicle{}, tierError(tier)
	}
	c, err := ParseClass(class)
	switch {
	case err != nil:
		return Vehicle{}, err
	case !ok:
		v := r.ordinary[tier][c]
		v.Name = name
		return v, nil
	case tier != known.Tier || c != known.Class:
		return Vehicle{}, fmt.Errorf("%s is a tier %d %s, not a tier %d %s: correct the tier and class, or leave them out",
			known.Name, known.Tier, known.Class, tier, c)
	}
	return known, nil
}

// nameKey makes "KV-5", "kv5" and "KV 5" one name.
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func roundWeight(w float64) float64 { return math.Round(w*weightUnit) / weightUnit }
