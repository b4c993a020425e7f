// Package fairfrag holds no code. Its test keeps imports to the layout of docs/architecture.md.
package fairfrag

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/fairfrag/fairfrag/"

// mayImport lists what each folder may import from this project, besides internal.
// A package follows the rule of the nearest folder listed, and "x/..." is x with all below it.
var mayImport = map[string][]string{
	"internal":        {},
	"docs":            {},
	"balancer":        {},
	"webadmin":        {},
	"wotmm":           {"balancer", "wotmm/..."},
	"ranks":           {"balancer", "ranks/..."},
	"ranks/rating":    {"balancer"},
	"ranks/internal":  {"balancer", "ranks/model", "ranks/rating", "ranks/internal/..."},
	"ranks/model":     {"balancer", "ranks/rating"},
	"ut2k4/internal":  {},
	"ut2k4":           {"balancer", "ranks", "ranks/rating", "webadmin", "ut2k4/bridge", "ut2k4/commands", "ut2k4/internal/...", "ut2k4/referee", "ut2k4/statslog"},
	"ut2k4/sim":       {"ut2k4/sim/internal/..."}, // so that it shares no code with what it tests
	"ut2k4/bridge":    {"balancer"},
	"ut2k4/logsource": {"ut2k4/logsource/..."},
	"ut2k4/statslog":  {"balancer", "ranks", "ut2k4/logsource/...", "ut2k4/statslog/..."},
	"ut2k4/referee":   {"balancer", "ranks", "ranks/rating", "ut2k4/internal/..."},
	"ut2k4/commands":  {"balancer", "ranks", "ranks/rating", "ut2k4/internal/...", "ut2k4/referee"},
	"lobby":           {"balancer", "wotmm", "lobby/internal/..."},
	"lobby/accounts":  {"balancer", "lobby"},
	"lobby/server":    {"balancer", "ranks", "ranks/rating", "lobby/...", "wotmm"},
	"web":             {"balancer", "docs", "ranks", "ut2k4", "web/..."},
	"discord":         {"balancer", "ranks", "ut2k4"},
	"cmd":             {"..."},
}

func within(pkg, folder string) bool { return pkg == folder || strings.HasPrefix(pkg, folder+"/") }

func allowed(pkg, imported string) bool {
	nearest := ""
	for folder := range mayImport {
		if within(pkg, folder) && len(folder) > len(nearest) {
			nearest = folder
		}
	}
	if within(imported, "internal") {
		return nearest != "ut2k4/sim"
	}
	return slices.ContainsFunc(mayImport[nearest], func(rule string) bool {
		folder, below := strings.CutSuffix(rule, "/...")
		return rule == "..." || imported == rule || (below && within(imported, folder))
	})
}

func TestImportsFollowTheLayout(t *testing.T) {
	checked := 0
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); ours {
				if checked++; !allowed(path.Dir(name), imported) {
					t.Errorf("%s imports %s, against the layout", name, imported)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Errorf("checked %d imports: %v", checked, err)
	}
}
