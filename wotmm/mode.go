package wotmm

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Mode is a kind of battle.
type Mode uint8

// The modes.
const (
	Standard Mode = iota
	Encounter
	Assault
	NumModes = iota
)

var modeNames = [NumModes]string{"standard", "encounter", "assault"}

func (m Mode) String() string { return modeNames[m] }

// MarshalText writes the mode's name.
func (m Mode) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// Modes says which modes a player has switched off. The zero value plays them all, and Standard is always on.
type Modes uint8

// The switches. Join them with |.
const (
	NoEncounter Modes = 1 << Encounter
	NoAssault   Modes = 1 << Assault
)

// Allows reports whether the mode is switched on.
func (ms Modes) Allows(m Mode) bool { return m == Standard || ms&(1<<m) == 0 }

// ParseModes reads the modes that are switched on, such as "standard assault". An empty list means all.
func ParseModes(list string) (Modes, error) {
	if strings.TrimSpace(list) == "" {
		return 0, nil
	}
	off := NoEncounter | NoAssault
	for name := range strings.FieldsFuncSeq(list, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' }) {
		m := slices.Index(modeNames[:], strings.ToLower(name))
		if m < 0 {
			return 0, fmt.Errorf("unknown mode %q: use any of %s, separated by spaces", name, strings.Join(modeNames[:], ", "))
		}
		off &^= 1 << m
	}
	return off, nil
}
