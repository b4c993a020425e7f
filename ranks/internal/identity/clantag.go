package identity

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
)

// A clan tag stands at one end of a name, between brackets or other punctuation. The game turns "|" into "I",
// so a tag between bars cannot be found in its logs.
const (
	delimiters   = `-=+*~^#:.<>\[\](){}/\\|!«»·•¤°†`
	opening      = `[` + delimiters + `]*[\[({<=«*~+#:|/\\·•¤°†^-][` + delimiters + `]*`
	closing      = `[` + delimiters + `]+`
	tagText      = `([^\[\](){}<>=«»\s]{1,8}?)`
	plainTagText = `([\pL\pN]{2,6}|[\pL\pN]{1,3}[&'][\pL\pN]{1,3})`
)

var (
	// Brackets may hold anything, as in [A.C.E] or {-x-}; other delimiters hold letters and digits, as in PBG or R&R.
	leadingBracket    = regexp.MustCompile(`^[` + delimiters + `_]*[\[({<«]` + tagText + `[\])}>»](.+)$`)
	trailingBracket   = regexp.MustCompile(`^(.+?)[\[({<«]` + tagText + `[\])}>»][` + delimiters + `_]*$`)
	leadingDelimited  = regexp.MustCompile(`^` + opening + plainTagText + closing + `(.+)$`)
	trailingDelimited = regexp.MustCompile(`^(.+?)-?=` + plainTagText + `=-?$`)
)

// ClanTag finds the tag in a name such as [SWS]Ann, -=PBG=-Bob or Cy{xo}, or returns "".
func ClanTag(name string) string {
	tag, _ := SplitTag(name)
	return tag
}

// SplitTag returns the clan tag in name, and the name without it. Both are empty if there is no tag.
func SplitTag(name string) (tag, rest string) {
	if !strings.ContainsFunc(name, func(r rune) bool { return !isAlphanumeric(r) && r != '_' }) {
		return "", ""
	}
	for _, pattern := range []*regexp.Regexp{leadingBracket, leadingDelimited, trailingBracket, trailingDelimited} {
		parts := pattern.FindStringSubmatch(name)
		if parts == nil {
			continue
		}
		tag, rest := parts[1], parts[2]
		if pattern == trailingBracket || pattern == trailingDelimited {
			tag, rest = rest, tag
		}
		// A number marks a second player of one name, as in Ann(2), and a tag with no name beside it is just a decorated name.
		if tag = BareTag(tag); strings.ContainsFunc(tag, unicode.IsLetter) && strings.ContainsFunc(rest, isAlphanumeric) && !strings.EqualFold(tag, "bot") {
			return tag, strings.Trim(rest, " _-.")
		}
	}
	return "", ""
}

// ClanKey returns a key that is the same for every way of writing one clan's tag.
func ClanKey(tag string) string { return Fold(cmp.Or(BareTag(tag), tag)) }

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// BareTag strips the brackets and punctuation from a tag, so that [SWS], -=SWS=- and SWS are one clan.
func BareTag(tag string) string {
	return strings.TrimFunc(tag, func(r rune) bool { return !isAlphanumeric(r) })
}
