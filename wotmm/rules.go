package wotmm

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/BurntSushi/toml"
)

// DefaultRulesTOML is the built-in rules file, with comments. It is the starting point for one's own.
//
//go:embed rules.toml
var DefaultRulesTOML string

// Rules are the limits on a battle and the vehicles that play it. They never change, and can be shared between goroutines.
type Rules struct {
	settings
	ordinary [MaxTier + 1][NumClasses]Vehicle
	named    map[string]Vehicle // by nameKey
}

// settings mirror rules.toml, which explains each.
type settings struct {
	TeamSize       int            `toml:"team_size"`
	RelaxAfter     seconds        `toml:"relax_after"`
	ShortAfter     seconds        `toml:"short_after"`
	LeaveAfter     seconds        `toml:"leave_after"`
	TemplateWindow seconds        `toml:"template_window"`
	HeavierFactor  float64        `toml:"heavier_factor"`
	Tiers          []tierEntry    `toml:"tiers"`
	Vehicles       []vehicleEntry `toml:"vehicles"`
	Normal         limits         `toml:"normal"`
	Relaxed        limits         `toml:"relaxed"`
	Variety        variety        `toml:"variety"`
}

type seconds float64

func (s seconds) duration() time.Duration { return time.Duration(s * seconds(time.Second)) }

type tierEntry struct {
	Weight      float64          `toml:"weight"`
	BattleTiers Range            `toml:"battle_tiers"`
	Heavier     []string         `toml:"heavier"`
	Except      map[string]Range `toml:"except"`
}

type vehicleEntry struct {
	Name        string  `toml:"name"`
	Tier        int     `toml:"tier"`
	Class       string  `toml:"class"`
	Weight      float64 `toml:"weight"`
	BattleTiers Range   `toml:"battle_tiers"`
}

type limits struct {
	WeightPercent      float64 `toml:"weight_percent"`
	MaxSPGs            float64 `toml:"max_spgs"`
	SPGGap             float64 `toml:"spg_gap"`
	SPGWeightPercent   float64 `toml:"spg_weight_percent"`
	ScoutGap           float64 `toml:"scout_gap"`
	ScoutWeightPercent float64 `toml:"scout_weight_percent"`
	TopTiers           int     `toml:"top_tiers"`
	PlatoonedGap       float64 `toml:"platooned_gap"`
}

type variety struct {
	ModeShares struct{ Standard, Encounter, Assault float64 } `toml:"mode_shares"`
	Hold       seconds                                        `toml:"hold"`
	IdleAfter  seconds                                        `toml:"idle_after"`
	IdleHold   seconds                                        `toml:"idle_hold"`
}

// DefaultRules returns the rules of versions 0.8.5 to 0.8.10.
func DefaultRules() *Rules { return defaultRules() }

var defaultRules = sync.OnceValue(func() *Rules {
	r, err := parseWithDefaults(settings{}, DefaultRulesTOML)
	if err != nil {
		panic(err)
	}
	return r
})

// ParseRules reads a file like DefaultRulesTOML. A key that is left out keeps its default; an unknown one is an error.
func ParseRules(text string) (*Rules, error) { return parseWithDefaults(DefaultRules().settings, text) }

func parseWithDefaults(base settings, text string) (*Rules, error) {
	r := &Rules{settings: base, named: map[string]Vehicle{}}
	r.Tiers, r.Vehicles = nil, nil // or the decoder would write into the defaults' entries
	meta, err := toml.Decode(text, &r.settings)
	if err != nil {
		return nil, err
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return nil, fmt.Errorf("unknown key %q: compare the file with the default rules", unknown[0].String())
	}
	if r.Tiers == nil {
		r.Tiers = base.Tiers
	}
	if r.Vehicles == nil {
		r.Vehicles = base.Vehicles
	}
	if err := r.validate(); err != nil {
		return nil, err
	}
	for i, entry := range r.Tiers {
		if err := r.addTier(i+1, entry); err != nil {
			return nil, fmt.Errorf("tiers, tier %d: %w", i+1, err)
		}
	}
	for i, entry := range r.Vehicles {
		if err := r.addVehicle(entry); err != nil {
			return nil, fmt.Errorf("vehicles, entry %d (%q): %w", i+1, entry.Name, err)
		}
	}
	return r, nil
}

func (r *Rules) addTier(tier int, entry tierEntry) error {
	row := &r.ordinary[tier]
	for c := range row {
		row[c] = Vehicle{Tier: tier, Class: Class(c), Weight: roundWeight(entry.Weight), BattleTiers: entry.BattleTiers}
	}
	for _, name := range entry.Heavier {
		c, err := ParseClass(name)
		if err != nil {
			return err
		}
		row[c].Weight = roundWeight(entry.Weight * r.HeavierFactor)
	}
	for _, name := range slices.Sorted(maps.Keys(entry.Except)) {
		c, err := ParseClass(name)
		if err != nil {
			return err
		}
		row[c].BattleTiers = entry.Except[name]
	}
	for _, v := range row {
		if err := v.validate(); err != nil {
			return err
		}
	}
	return nil
}

func (r *Rules) addVehicle(entry vehicleEntry) error {
	key := nameKey(entry.Name)
	if _, taken := r.named[key]; taken || key == "" {
		return errors.New("each vehicle needs a name of its own")
	}
	v, err := r.Vehicle("", entry.Tier, entry.Class)
	if err != nil {
		return err
	}
	v.Name, v.Weight, v.BattleTiers = entry.Name, cmp.Or(roundWeight(entry.Weight), v.Weight), cmp.Or(entry.BattleTiers, v.BattleTiers)
	r.named[key] = v
	return v.validate()
}

// Named returns the vehicles that are known by name, in the order of the rules file.
func (r *Rules) Named() []Vehicle {
	vehicles := make([]Vehicle, len(r.Vehicles))
	for i, entry := range r.Vehicles {
		vehicles[i] = r.named[nameKey(entry.Name)]
	}
	return vehicles
}

// LongestWait returns the wait after which a player times out.
func (r *Rules) LongestWait() time.Duration { return r.LeaveAfter.duration() }
