package setup

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gopkg.in/ini.v1"

	"github.com/fairfrag/fairfrag/internal/text"
)

// maxIniBytes is far above a real ini, which has some 30 kB, and above the old balancer's with its list of players.
const maxIniBytes = 16 << 20

// The library takes a leading backtick for a quote, which Unreal does not, so it is hidden while parsing.
const backtick, hiddenBacktick = "`", "\uf8ff"

// iniFile is one of Unreal's ini files, in which letter case is free and sections and keys can repeat.
type iniFile struct {
	saved  []byte
	parsed *ini.File
}

func readIni(path string) (iniFile, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxIniBytes {
		return iniFile{}, fmt.Errorf("%s is larger than %d MB, which no ini is", path, maxIniBytes>>20)
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		return iniFile{}, err
	}
	parsed, err := ini.LoadSources(ini.LoadOptions{
		Insensitive:             true,
		AllowShadows:            true,
		IgnoreContinuation:      true,
		IgnoreInlineComment:     true,
		SkipUnrecognizableLines: true,
		PreserveSurroundedQuote: true,
		KeyValueDelimiters:      "=",

		AllowDuplicateShadowValues: true,
	}, []byte(strings.ReplaceAll(text.UnixLines(text.Decode(saved)), backtick, hiddenBacktick)))
	if err != nil {
		return iniFile{}, fmt.Errorf("%s: %s", path, text.Plain(err.Error()))
	}
	return iniFile{saved, parsed}, nil
}

// values returns every value of a key that is not empty.
func (f iniFile) values(section, key string) (values []string) {
	found, err := f.parsed.Section(section).GetKey(key)
	if err != nil {
		return nil
	}
	for _, value := range found.ValueWithShadows() {
		if len(value) > 1 && value[0] == '"' && value[len(value)-1] == '"' {
			value = value[1 : len(value)-1]
		}
		values = append(values, strings.ReplaceAll(value, hiddenBacktick, backtick))
	}
	return values
}

// value returns the last value of a key, or "".
func (f iniFile) value(section, key string) string {
	if values := f.values(section, key); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

func isTrue(value string) bool { return strings.EqualFold(value, "true") || value == "1" }

// findFold finds a name in a folder in any letter case, as files copied from Windows have them.
func findFold(dir, name string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	found := ""
	for _, entry := range entries {
		if entry.Name() == name || found == "" && strings.EqualFold(entry.Name(), name) {
			found = filepath.Join(dir, entry.Name())
		}
	}
	if found == "" {
		return "", fmt.Errorf("%s: %w", filepath.Join(dir, name), fs.ErrNotExist)
	}
	return found, nil
}

// readBeside reads another ini of the same System folder.
func (g *Game) readBeside(name string) (iniFile, error) {
	path, err := findFold(filepath.Dir(g.IniPath), name)
	if err != nil {
		return iniFile{}, err
	}
	return readIni(path)
}
