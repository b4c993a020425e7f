// Package identity works out which player is behind a key and a name. It also holds the admin's decisions about players.
package identity

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/fairfrag/fairfrag/ranks/model"
)

// maxNames is how many names are remembered of one player.
const maxNames = 20

// DefaultName is what the game calls someone who has no name, or who joins under one that is taken.
const DefaultName = "Player"

// PlayerID derives the ID of a key or, with a folded name, of one of the people who share that key.
// Decisions and links to pages hold these values, so the formula is part of the file format.
func PlayerID(key, name string) model.PlayerID {
	sum := sha256.Sum256([]byte("fairfrag player\x00" + key + "\x00" + name))
	return model.PlayerID(max(1, binary.BigEndian.Uint64(sum[:])))
}

// Fold returns the form in which two names are compared.
func Fold(name string) string { return strings.ToLower(name) }

// IsDefault reports whether name is empty or DefaultName, and so identifies nobody.
func IsDefault(name string) bool { return name == "" || strings.EqualFold(name, DefaultName) }

// Renamed returns a player's names, newest first, after they have played as latest. It leaves old as it is.
func Renamed(old []string, latest string) []string {
	names := append(make([]string, 0, len(old)+1), latest)
	for _, name := range old {
		if Fold(name) != Fold(latest) && !IsDefault(name) {
			names = append(names, name)
		}
	}
	return slices.Clip(names[:min(len(names), maxNames)])
}

// Unicode does not count these as a letter with an accent, but people who search do.
var plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ß", "ss", "æ", "ae", "œ", "oe", "ı", "i")

// SearchForm returns text without letter case, accents or spaces. The game stores a space in a name as "_".
func SearchForm(text string) string {
	return plainLetters.Replace(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text)))
}
