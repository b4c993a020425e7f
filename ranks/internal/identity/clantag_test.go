package identity

import (
	"strings"
	"testing"
)

func TestClanTag(t *testing.T) {
	for name, want := range map[string]string{
		"[SWS]Ann": "SWS", "-=PBG=-Bob": "PBG", "{xo}_Cy": "xo", "(A.C.E)Dee": "A.C.E", "<3D>Eve": "3D", "=LN=Fay": "LN",
		"-[TK]-Gus": "TK", ".:oM:.Hal": "oM", "~OP~Ian": "OP", "|GG|Jo": "GG", "«Ünï»Kim": "Ünï", "*VIP*Lee": "VIP", "=R&R=Jo": "R&R",
		"Ann[SWS]": "SWS", "Bob-=PBG=-": "PBG", "[SWS][Ann]": "SWS", "[-SWS-]Ann": "SWS",
		"Ann": "", "[Ann]": "", "-=Ann=-": "", "Ann(2)": "", "x(Bot)": "", "[BOT]Gorge": "", "Mr.Bean": "", "Jean-Luc": "",
		"a_b_c": "", "[]Ann": "", "[unclosed": "", "[much_too_long]Ann": "", "": "",
	} {
		if got := ClanTag(name); got != want {
			t.Errorf("ClanTag(%q) = %q, want %q", name, got, want)
		}
	}
}

// FuzzSplitTag checks that a tag and the rest are parts of the name, and that a tag is never found without a rest.
func FuzzSplitTag(f *testing.F) {
	for _, name := range []string{"[SWS]Ann", "Bob-=PBG=-", "«Ünï»Kim", "Ann(2)"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		tag, rest := SplitTag(name)
		if !strings.Contains(name, tag) || !strings.Contains(name, rest) || (tag == "") != (rest == "") || BareTag(tag) != tag {
			t.Errorf("SplitTag(%q) = %q, %q", name, tag, rest)
		}
	})
}
