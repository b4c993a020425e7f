package setup

import (
	"fmt"
	"io"
	"io/fs"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// maxIniBytes is far above a real ini, which has some 30 kB, and above the old balancer's with its list of players.
const maxIniBytes = 16 << 20

// iniFile is one of Unreal's ini files. Letter case is free, sections and keys can repeat, and a line that makes no sense is passed over.
type iniFile struct {
	saved []byte
	lines []iniLine // those that set a key
}

// iniLine is a line of an ini, with the section that it stands in. The key is empty unless it sets one.
type iniLine struct{ text, section, key, value string }

var anyLine = regexp.MustCompile(`[^\r\n]*(\r\n|\r|\n)|[^\r\n]+`)

// iniLines yields each line with its line end. What follows a header without its ] is in no section.
// The game saves such headers for a map list whose name has a line break.
func iniLines(source string) iter.Seq[iniLine] {
	return func(yield func(iniLine) bool) {
		section := ""
		for _, whole := range anyLine.FindAllString(source, -1) {
			line, content := iniLine{text: whole}, strings.TrimSpace(strings.TrimPrefix(whole, "\ufeff"))
			if header, isHeader := strings.CutPrefix(content, "["); isHeader {
				section = strings.TrimSpace(header[:max(0, strings.IndexByte(header, ']'))])
			} else if key, value, isSetting := strings.Cut(content, "="); isSetting && !strings.HasPrefix(key, ";") {
				line.key, line.value = strings.TrimSpace(key), unquote(value)
			}
			if line.section = section; !yield(line) {
				return
			}
		}
	}
}

// onlyComment matches what follows the = where an admin has left a value empty and explained it.
var onlyComment = regexp.MustCompile(`^\s*("")?\s*;|^("")?\s+(#|//)`)

func unquote(value string) string {
	if onlyComment.MatchString(value) {
		return ""
	}
	if value = strings.TrimSpace(value); len(value) > 1 && value[0] == '"' && value[len(value)-1] == '"' {
		return value[1 : len(value)-1]
	}
	return value
}

func parseIni(saved []byte) iniFile {
	f := iniFile{saved: saved}
	for line := range iniLines(text.Decode(saved)) {
		if line.key != "" {
			f.lines = append(f.lines, line)
		}
	}
	return f
}

// anySection stands for every section in iniFile's methods.
const anySection = "*"

// values returns every value of a key that is not empty.
func (f iniFile) values(section, key string) (values []string) {
	for _, line := range f.lines {
		if line.value != "" && strings.EqualFold(line.key, key) && (section == anySection || strings.EqualFold(line.section, section)) {
			values = append(values, line.value)
		}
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

func (f iniFile) hasSection(name string) bool {
	for line := range iniLines(text.Decode(f.saved)) {
		if strings.EqualFold(line.section, name) {
			return true
		}
	}
	return false
}

var comment = regexp.MustCompile(`(\s*;|\s+#|\s+//).*`)

// uncommented cuts a comment off a value that is a number or a single word.
func uncommented(value string) string { return comment.ReplaceAllString(value, "") }

func isTrue(value string) bool { return strings.EqualFold(value, "true") || value == "1" }

// find looks for a name in a folder in any letter case, as files copied from Windows have them.
func find(source logsource.Source, dir, name string) (logsource.File, error) {
	files, err := source.List(dir, func(other string) bool { return strings.EqualFold(other, name) })
	if err != nil {
		return logsource.File{}, err
	} else if len(files) == 0 {
		return logsource.File{}, fmt.Errorf("%s: %w", source.Path(path.Join(dir, name)), fs.ErrNotExist)
	}
	exact := slices.IndexFunc(files, func(file logsource.File) bool { return path.Base(file.Name) == name })
	return files[max(exact, 0)], nil
}

// findFold is find on this machine, and returns the path.
func findFold(dir, name string) (string, error) {
	file, err := find(logsource.Folder(dir), "", name)
	return logsource.Folder(dir).Path(file.Name), err
}

func readIni(source logsource.Source, file logsource.File) (iniFile, error) {
	where := source.Path(file.Name)
	if file.Size > maxIniBytes {
		return iniFile{}, fmt.Errorf("%s is larger than %d MB, which no ini is", where, maxIniBytes>>20)
	}
	content, err := source.Open(file, 0)
	if err != nil {
		return iniFile{}, fmt.Errorf("%s: %w", where, err)
	}
	defer content.Close()
	saved, err := io.ReadAll(io.LimitReader(content, maxIniBytes))
	if err != nil {
		return iniFile{}, fmt.Errorf("%s: %w", where, err)
	}
	return parseIni(saved), nil
}

// readBeside reads another ini of the same System folder.
func (g *Game) readBeside(name string) (iniFile, error) {
	file, err := find(g.source, g.system, name)
	if err != nil {
		return iniFile{}, err
	}
	return readIni(g.source, file)
}
