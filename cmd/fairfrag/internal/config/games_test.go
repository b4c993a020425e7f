package config_test

import (
	"strings"
	"testing"
)

func TestAMistypedGameTypeIsRefused(t *testing.T) {
	for game, want := range map[string]string{
		"type = 'iCTF'": "",
		"type = 'TAM'\nclass = 'WS3SPN.TeamArenaMaster'": "",
		"type = 'CFT'": "spelt AS, BR, CTF,",
		"type = 'ctf'": "spelt AS, BR, CTF,",
		"type = 'TAM'": "needs its class",
		"type = 'TMA'\nclass = 'WS3SPN.TeamArenaMaster'": `goes with type = "TAM"`,
	} {
		_, err := load(t, t.TempDir(), "[[server]]\n[[server.game]]\nmaps = ['CTF-Maul']\n"+game)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", game, err, want)
		}
	}
}
