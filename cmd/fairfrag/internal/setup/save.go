package setup

import (
	"bytes"
	"cmp"
	_ "embed" // for the template
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/template"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/internal/text"
)

//go:embed config.toml.tmpl
var configSource string

var configTemplate = template.Must(template.New("config").Funcs(template.FuncMap{"toml": tomlValue}).Parse(configSource))

func tomlValue(value any) (string, error) {
	line, err := toml.Marshal(map[string]any{"v": value})
	return strings.TrimSpace(strings.TrimPrefix(string(line), "v = ")), err
}

// Write saves the configuration in a file that only its owner can read. It fails with fs.ErrExist rather than replace a file.
func (d Draft) Write(path string) error {
	var out bytes.Buffer
	if err := configTemplate.Execute(&out, d); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return createPrivate(path, out.Bytes())
}

// Append adds the server's table to the configuration at path, in that file's encoding and with its line ends.
// If the result cannot be loaded, the file is left as it was.
func (d Draft) Append(path string) error {
	var table strings.Builder
	if err := configTemplate.ExecuteTemplate(&table, "server", d); err != nil {
		return err
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	edited, err := text.Edit(saved, func(source string) string {
		return source + strings.ReplaceAll("\n"+escapeNonASCII(table.String()), "\n", cmp.Or(text.LineEnd(source), "\n"))
	})
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil {
		_ = file.Chmod(info.Mode() &^ 0o007) // it now holds passwords; this fails unless we own the file
	}
	if _, err = file.WriteAt(edited[len(saved):], int64(len(saved))); err == nil {
		_, err = config.Load(path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("the server was not added: %w", err), file.Truncate(int64(len(saved))))
	}
	return file.Sync()
}

// escapeNonASCII writes other characters as TOML escapes, so that the text can be added to a file in any encoding.
// They must all be inside double-quoted strings.
func escapeNonASCII(source string) string {
	var out strings.Builder
	for _, r := range source {
		if r < utf8.RuneSelf {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, `\U%08X`, r)
		}
	}
	return out.String()
}
