package ranks

import (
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
)

var (
	// Brackets may hold anything, as in [A.C.E] or {-x-}; other fences hold letters and digits only.
	leadingBracket  = regexp.MustCompile(`^[` + fenceChars + `_]*[\[({<«]` + tagText + `[\])}>»](.+)$`)
	trailingBracket = regexp.MustCompile(`^(.+?)[\[({<«]` + tagText + `[\])}>»][` + fenceChars + `_]*$`)
	leadingFence    = regexp.MustCompile(`^` + opening + `([\pL\pN]{2,6})` + closing + `(.+)$`)
	trailingFence   = regexp.MustCompile(`^(.+?)-?=([\pL\pN]{2,6})=-?$`)
)

// clanTag finds the tag in a name such as [SWS]Ann, -=PBG=-Bob or Cy{xo}, or gives "".
func clanTag(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return !wordy(r) && r != '_' }) {
		return ""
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
		// A number is a copy's mark, as in Ann(2), and a fence with no name beside it is decoration.
		if tag = bareTag(tag); strings.ContainsFunc(tag, unicode.IsLetter) && strings.ContainsFunc(rest, wordy) && !strings.EqualFold(tag, "bot") {
			return tag
		}
	}
	return ""
}

func wordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// bareTag strips the fences from a tag, so that [SWS], -=SWS=- and SWS are one clan.
func bareTag(tag string) string {
	return strings.TrimFunc(tag, func(r rune) bool { return !wordy(r) })
}
