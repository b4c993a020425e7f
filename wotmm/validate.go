package wotmm

import (
	"cmp"
	"fmt"
	"math"
)

const (
	maxTeamSize = 30
	day         = 86400
)

func (s *settings) validate() error {
	if len(s.Tiers) != MaxTier {
		return fmt.Errorf("tiers has %d entries: give one for each of the %d tiers", len(s.Tiers), MaxTier)
	}
	shares := s.Variety.ModeShares
	return cmp.Or(
		between("team_size", s.TeamSize, 1, maxTeamSize),
		between("leave_after", s.LeaveAfter, 1, day),
		between("relax_after", s.RelaxAfter, 0, day),
		between("short_after", s.ShortAfter, s.RelaxAfter, day),
		between("template_window", s.TemplateWindow, 1, day),
		between("heavier_factor", s.HeavierFactor, 0.01, 100),
		s.Normal.validate("normal.", limits{TopTiers: maxTeamSize}),
		s.Relaxed.validate("relaxed.", s.Normal),
		between("variety.mode_shares.standard", shares.Standard, 0.001, 1000),
		between("variety.mode_shares.encounter", shares.Encounter, 0.001, 1000),
		between("variety.mode_shares.assault", shares.Assault, 0.001, 1000),
		between("variety.hold", s.Variety.Hold, 0, day),
		between("variety.idle_after", s.Variety.IdleAfter, 0, day),
		between("variety.idle_hold", s.Variety.IdleHold, 0, day),
	)
}

// validate requires limits to be no stricter than others: a battle by the normal rules must be legal after any wait.
func (l *limits) validate(table string, strictest limits) error {
	free := math.Inf(1)
	return cmp.Or(
		between(table+"weight_percent", l.WeightPercent, strictest.WeightPercent, free),
		between(table+"max_spgs", l.MaxSPGs, strictest.MaxSPGs, free),
		between(table+"spg_gap", l.SPGGap, strictest.SPGGap, free),
		between(table+"spg_weight_percent", l.SPGWeightPercent, strictest.SPGWeightPercent, free),
		between(table+"scout_gap", l.ScoutGap, strictest.ScoutGap, free),
		between(table+"scout_weight_percent", l.ScoutWeightPercent, strictest.ScoutWeightPercent, free),
		between(table+"top_tiers", l.TopTiers, 0, strictest.TopTiers),
		between(table+"platooned_gap", l.PlatoonedGap, strictest.PlatoonedGap, free),
	)
}

func between[T ~int | ~float64](key string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s = %v is out of range: use %v to %v", key, value, low, high)
}
