package ranks

import (
	"bytes"
	"encoding/json"
	"slices"
)

// sameMatch reports whether two results that start in the same second are readings of one match, although their IDs differ.
func sameMatch(a, b *Result) bool {
	sameServer := a.Server == b.Server || a.Server == "" || b.Server == "" // the line with its name may be lost
	if !sameServer || a.Map != b.Map {
		return false
	}
	// Damage to a log, or a correction of it, can change the ID.
	if a.Corrected || b.Corrected || len(a.DamagedLines)+len(b.DamagedLines) > 0 {
		return true
	}
	// The first release gave another ID to a map that opened in the hour that summer time skips.
	return fromFirstRelease(a) != fromFirstRelease(b) && slices.ContainsFunc(a.Players, func(e Entry) bool {
		return e.Key != "" && slices.ContainsFunc(b.Players, func(other Entry) bool { return other.Key == e.Key })
	})
}

func fromFirstRelease(r *Result) bool { return r.Revision <= withdrawnRevision }

// isBetter reports whether a new reading of a match should replace the stored one. Of two corrections by hand
// the later wins. Otherwise the reading that is kept does not depend on which came first.
func isBetter(r, stored *Result) bool {
	if r.Corrected && stored.Corrected {
		return !bytes.Equal(asJSON(*r), asJSON(*stored))
	}
	if c := slices.Compare(quality(r), quality(stored)); c != 0 {
		return c > 0
	}
	a, b := *r, *stored
	a.Start = b.Start
	return bytes.Compare(asJSON(a), asJSON(b)) > 0
}

// quality returns the measures of a reading, most important first; higher is better. Having the end of the match
// counts for more than having no damage. The first release could not detect damage, so its lack of any means nothing.
func quality(r *Result) []float64 {
	oneIf := map[bool]float64{true: 1}
	var deaths, shots int
	for _, e := range r.Players {
		deaths += e.Deaths
		for _, w := range e.Weapons {
			shots += w.Shots
		}
	}
	return []float64{
		oneIf[r.Corrected], oneIf[r.PlayedOut], oneIf[!fromFirstRelease(r)], oneIf[len(r.DamagedLines) == 0], float64(r.Revision),
		-float64(len(r.DamagedLines)), r.Seconds, float64(deaths), float64(len(r.Players)), float64(shots),
	}
}

func asJSON(r Result) []byte {
	text, _ := json.Marshal(r) // a valid result always marshals
	return text
}
