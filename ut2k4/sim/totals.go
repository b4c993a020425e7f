package sim

// Total is one person's games and points over many matches.
type Total struct {
	Name     string // the latest
	Games    int
	Points   float64
	Rounding float64 // see Score.Rounding
}

// Totals adds matches up by key. A match cut short counts if it ran for minMatch seconds.
// A match counts for those who played minPlay seconds of it, or half of it if that is less.
func Totals(matches []Match, minPlay, minMatch float64) map[string]Total {
	totals := map[string]Total{}
	for _, m := range matches {
		if !m.PlayedOut && m.Seconds < minMatch {
			continue
		}
		for _, p := range m.Players {
			if p.Seconds >= min(minPlay, m.Seconds/2) {
				t := totals[p.Key]
				totals[p.Key] = Total{p.Name, t.Games + 1, t.Points + p.Points, t.Rounding + p.Rounding}
			}
		}
	}
	return totals
}
