package identity

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
)

// A tag is fenced on both sides at one end of a name. The game turns "|" into "I", so that is no fence.
const (
	fenceChars = `-=+*~^#:.<>\[\](){}/\\|!«»·•¤°†`
	opening    = `[` + fenceChars + `]*[\[({<=«*~+#:|/\\·•¤°†^-][` + fenceChars + `]*`
	closing    = `[` + fenceChars + `]+`
	tagText    = `([^\[\](){}<>=«»\s]{1,8}?)`
	fencedText = `([\pL\pN]{2,6}|[\pL\pN]{1,3}[&'][\pL\pN]{1,3})`
)

var (
	// Brackets may hold anything, as in [A.C.E] or {-x-}; other fences hold letters and digits, as in PBG or R&R.
	leadingBracket  = regexp.MustCompile(`^[` + fenceChars + `_]*[\[({<«]` + tagText + `[\])}>»](.+)$`)
	trailingBracket = regexp.MustCompile(`^(.+?)[\[({<«]` + tagText + `[\])}>»][` + fenceChars + `_]*$`)
	leadingFence    = regexp.MustCompile(`^` + opening + fencedText + closing + `(.+)$`)
	trailingFence   = regexp.MustCompile(`^(.+?)-?=` + fencedText + `=-?$`)
)

// ClanTag finds the tag in a name such as [SWS]Ann, -=PBG=-Bob or Cy{xo}, or returns "".
func ClanTag(name string) string {
	tag, _ := SplitTag(name)
	return tag
}

// SplitTag returns the clan tag in name, and the name without it. Both are empty if there is no tag.
func SplitTag(name string) (tag, rest string) {
	if !strings.ContainsFunc(name, func(r rune) bool { return !wordy(r) && r != '_' }) {
		return "", ""
	}
	for _, pattern := range []*regexp.Regexp{leadingBracket, leadingFence, trailingBracket, trailingFence} {
		parts := pattern.FindStringSubmatch(name)
		if parts == nil {
			continue
		}
		tag, rest := parts[1], parts[2]
		if pattern == trailingBracket || pattern == trailingFence {
			tag, rest = rest, tag
		}
		// A number marks a second player of one name, as in Ann(2), and a fence with no name beside it is decoration.
		if tag = BareTag(tag); strings.ContainsFunc(tag, unicode.IsLetter) && strings.ContainsFunc(rest, wordy) && !strings.EqualFold(tag, "bot") {
			return tag, strings.Trim(rest, " _-.")
		}
	}
	return "", ""
}

// ClanKey is the same for every way of writing one clan's tag.
func ClanKey(tag string) string { return Fold(cmp.Or(BareTag(tag), tag)) }

func wordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// BareTag strips the fences from a tag, so that [SWS], -=SWS=- and SWS are one clan.
func BareTag(tag string) string {
	return strings.TrimFunc(tag, func(r rune) bool { return !wordy(r) })
}
