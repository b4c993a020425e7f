package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/ini"
)

// importSkillBalancer copies the settings of the Skill Balancer mutator into cfg, and says what it took and what it could not.
func (g *Game) importSkillBalancer(cfg *config.Config) (notes []string, err error) {
	old, err := g.readBeside("SkillBalancer.ini")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	b, debug := &cfg.Balance, false
	var taken []string
	for _, setting := range []struct {
		key string
		set func(value string) bool
	}{
		{"MinPlayersPerTeam", number(&b.MinPlayersPerTeam)},
		{"AddBotScaleFactor", number(&b.AddBotScaleFactor)},
		{"InitialPlayerSkill", number(&b.InitialPlayerSkill)},
		{"iMaxTeamDiff", number(&b.MaxTeamDiff)},
		{"PlayerRankMinGames", number(&b.PlayerRankMinGames)},
		{"bOnlyAdminBalance", boolean(&b.OnlyAdminBalance)},
		{"bDebug", boolean(&debug)},
	} {
		// The section is named after the mutator's package, which changed with its version.
		value := old.Word(ini.AnySection, setting.key)
		if value == "" {
			continue
		}
		if before := *b; setting.set(value) && b.Validate() == nil {
			taken = append(taken, setting.key)
		} else {
			*b = before
			notes = append(notes, fmt.Sprintf("SkillBalancer.ini has %s=%q, which cannot be used: the default applies.", setting.key, value))
		}
	}
	if debug {
		cfg.LogLevel = "debug"
	}
	if len(taken) > 0 {
		notes = append(notes, "Taken over from SkillBalancer.ini: "+strings.Join(taken, ", ")+".")
	}
	return notes, nil
}

// number reads 2, 2.000000 as the game writes it, and 2,5 as it may be typed.
func number[T int | float64](into *T) func(string) bool {
	return func(value string) bool {
		n, err := strconv.ParseFloat(strings.Replace(value, ",", ".", 1), 64)
		*into = T(n)
		return err == nil && float64(*into) == n && n >= 0 && n <= 1e6
	}
}

func boolean(into *bool) func(string) bool {
	return func(value string) bool {
		*into = ini.IsTrue(value)
		return *into || strings.EqualFold(value, "false") || value == "0"
	}
}
