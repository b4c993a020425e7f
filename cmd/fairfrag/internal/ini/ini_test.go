package ini_test

import (
	"slices"
	"testing"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/ini"
)

// FuzzWith checks that a setting written into any file is then the only value of its key.
func FuzzWith(f *testing.F) {
	f.Add([]byte("[engine.gamestats]\nblocallog = false\n;bLocalLog=False\n\n[URL]\nName=Ren\xe9\n[ENGINE.GAMESTATS]\nbLocalLog=False"))
	f.Add([]byte("[Engine.GameStats\r[engine.gamestats] ;x\rbLocalLog= ;y\r[A"))
	f.Add([]byte("\xff\xfe[\x00A\x00]\x00"))
	f.Fuzz(func(t *testing.T, content []byte) {
		s := ini.Setting{Section: "Engine.GameStats", Key: "bLocalLog", Value: "True"}
		edited, err := ini.Parse(content).With(s)
		if got := slices.Compact(ini.Parse(edited).Values(s.Section, s.Key)); err == nil && !slices.Equal(got, []string{"True"}) {
			t.Errorf("%q became %q", content, edited)
		}
	})
}
