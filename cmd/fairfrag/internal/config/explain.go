package config

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/agnivade/levenshtein"
)

const quoteWindowsPaths = `put a Windows path in single quotes, as in 'C:\UT2004\UserLogs'`

var (
	leadingKey    = regexp.MustCompile(`^[\w.]*`)
	quotedText    = regexp.MustCompile(`"[^"]*"|'[^']*'`)
	mayHoldSecret = regexp.MustCompile(`(?i)^[^=]*(password|secret|_url)|://`)
)

// explainSyntax adds advice to the TOML syntax errors that people make most.
func explainSyntax(err error, source string) error {
	var syntax toml.ParseError
	lines := strings.Split(source, "\n")
	if !errors.As(err, &syntax) || syntax.Position.Line < 1 || syntax.Position.Line > len(lines) {
		if strings.Contains(err.Error(), `"server"`) {
			return fmt.Errorf("%w: a server's heading has double brackets, [[server]]", err)
		}
		return explainType(err)
	}
	line := lines[syntax.Position.Line-1]
	key := leadingKey.FindString(strings.TrimSpace(line))
	switch {
	case strings.ContainsAny(quotedText.ReplaceAllString(line, ""), "“”„‘’\u00a0"):
		return fmt.Errorf("line %d has a curly quote or a no-break space, as text copied from a page can: type the line again", syntax.Position.Line)
	case mayHoldSecret.MatchString(line):
		// The parser's own message could quote the secret.
		return fmt.Errorf("line %d: write it as %s = '...', with the value in single quotes", syntax.Position.Line, cmp.Or(key, "name"))
	case key == "from":
		return fmt.Errorf("line %d: write the date with the year first, as in from = 2027-03-01", syntax.Position.Line)
	case strings.Contains(line, `\`):
		return fmt.Errorf("%w: %s", err, quoteWindowsPaths)
	case strings.Contains(line, "True") || strings.Contains(line, "False"):
		return fmt.Errorf("%w: write true and false in small letters", err)
	case strings.HasPrefix(strings.TrimSpace(line), ";"):
		return fmt.Errorf("%w: a comment starts with #", err)
	}
	return err
}

// explainType adds advice to an error about a value of the wrong type, for which the library has no error type.
func explainType(err error) error {
	switch message := err.Error(); {
	case strings.Contains(message, "TOML value has type string") && strings.Contains(message, "slice"):
		return fmt.Errorf(`%w: write a list in brackets, as in ["one", "two"]`, err)
	case strings.Contains(message, "TOML value has type string"):
		return fmt.Errorf("%w: write numbers, true and false without quotes", err)
	case strings.Contains(message, "destination has type string"):
		return fmt.Errorf("%w: put the value in quotes", err)
	}
	return err
}

// explainUnknown names an unknown key, and the known one that was most likely meant.
func explainUnknown(unknown toml.Key) error {
	known := slices.Concat(keysOf(reflect.TypeFor[Config](), nil), keysOf(reflect.TypeFor[Server](), toml.Key{"server"}))
	known = append(known, toml.Key{"server"})
	distance := func(k toml.Key) int {
		// The name weighs more than its table, so that a key in the wrong table is found.
		return 100*levenshtein.ComputeDistance(k[len(k)-1], strings.ToLower(unknown[len(unknown)-1])) +
			levenshtein.ComputeDistance(k[0], strings.ToLower(unknown[0]))
	}
	nearest := slices.MinFunc(known, func(a, b toml.Key) int { return distance(a) - distance(b) })
	if distance(nearest)/100 <= min(4, len(unknown[len(unknown)-1])/3) {
		return fmt.Errorf("unknown key %s: did you mean %s?", unknown, nearest)
	}
	return fmt.Errorf("unknown key %s: config.example.toml lists them all", unknown)
}

func keysOf(table reflect.Type, path toml.Key) []toml.Key {
	if table.Kind() == reflect.Slice {
		table = table.Elem()
	}
	if table.Kind() != reflect.Struct || table == reflect.TypeFor[Date]() {
		return nil
	}
	var keys []toml.Key
	for field := range table.Fields() {
		switch name := field.Tag.Get("toml"); name {
		case "-":
		case "":
			keys = append(keys, keysOf(field.Type, path)...)
		default:
			key := append(slices.Clone(path), name)
			keys = append(append(keys, key), keysOf(field.Type, key)...)
		}
	}
	return keys
}
