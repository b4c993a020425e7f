package match

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
)

const (
	maxUnreadable = 1000 // lines; with more, too little of a match is left to trust
	maxReported   = 100  // damaged lines in a result, and places in DamageReport.List
	maxAnomalies  = 3    // of one kind; more than these are a mod's normal behaviour
)

// anomaly is a way in which a line that can be parsed differs from what the stock game writes.
type anomaly int

const (
	missingLine anomaly = iota
	extraLine
	garbledWord
	unknownPlayer
	anomalyKinds
)

// DamageReport collects the damaged places in a log. Some are certain, such as a line that cannot be parsed.
// An anomaly may instead be how a mod always behaves, so it counts as damage only if it is rare in the log.
type DamageReport struct {
	corrected       bool // the admin has corrected the log by hand, so anomalies are intended
	certain         []logtext.Damage
	unreadableLines int
	lastLine        int // the line that completed the match, or 0

	anomalies  [anomalyKinds][]logtext.Damage
	wholeKills int  // how often a kill was followed by the line that it should have
	botScored  bool // a point without a K line has shown that bots play and are not logged
	awards     [len(fixedAwards)]struct {
		usual   int // how many lines had the usual points
		unusual []logtext.Damage
	}
}

// add records damage that is certain.
func (r *DamageReport) add(from, to int, cause string) {
	if len(r.certain) < maxUnreadable {
		r.certain = append(r.certain, logtext.Damage{From: from, To: to, Cause: cause})
	}
}

func (r *DamageReport) addUnreadable(line int, err error) error {
	if r.unreadableLines++; r.unreadableLines > maxUnreadable {
		return fmt.Errorf("%w: over %d lines cannot be read", ErrDamaged, maxUnreadable)
	}
	r.add(line, line, strings.TrimPrefix(err.Error(), ErrDamaged.Error()+": "))
	return nil
}

// AddRepaired records damage that was repaired before the lines were applied, unless it lies after the end of the match.
func (r *DamageReport) AddRepaired(d logtext.Damage) {
	if r.lastLine == 0 || d.From < r.lastLine {
		r.add(d.From, d.To, d.Cause)
	}
}

// suspect records an anomaly.
func (r *DamageReport) suspect(kind anomaly, from, to int, cause string) {
	if len(r.anomalies[kind]) <= maxAnomalies {
		r.anomalies[kind] = append(r.anomalies[kind], logtext.Damage{From: from, To: to, Cause: cause})
	}
}

// isDamage reports whether the anomalies of one kind are rare enough to be damage, given how many lines were normal.
func (r *DamageReport) isDamage(anomalies []logtext.Damage, normal int) bool {
	return !r.corrected && len(anomalies) <= maxAnomalies && normal >= 4*len(anomalies)
}

// List returns the first hundred damaged places, in the order of the lines.
func (r *DamageReport) List() []logtext.Damage {
	all := r.all()
	return all[:min(len(all), maxReported)]
}

func (r *DamageReport) all() []logtext.Damage {
	all := slices.Clone(r.certain)
	addIfRare := func(anomalies []logtext.Damage, normal int) {
		for _, d := range anomalies {
			// An anomaly beside a damaged line is most likely its effect.
			explained := slices.ContainsFunc(r.certain, func(c logtext.Damage) bool { return c.From <= d.To && c.To >= d.From-1 })
			if r.isDamage(anomalies, normal) && !explained {
				all = append(all, d)
			}
		}
	}
	addIfRare(r.anomalies[missingLine], r.wholeKills)
	if !r.botScored {
		addIfRare(r.anomalies[extraLine], r.wholeKills)
	}
	addIfRare(r.anomalies[garbledWord], math.MaxInt)
	addIfRare(r.anomalies[unknownPlayer], math.MaxInt)
	for _, award := range &r.awards {
		addIfRare(award.unusual, award.usual)
	}
	slices.SortStableFunc(all, func(a, b logtext.Damage) int { return cmp.Compare(a.From, b.From) })
	return all
}

// lineNumbers returns the first hundred damaged lines.
func (r *DamageReport) lineNumbers() []int {
	var lines []int
	for _, d := range r.all() {
		for line := d.From; line <= d.To && len(lines) < maxReported; line++ {
			if len(lines) == 0 || line > lines[len(lines)-1] {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// WrongPoints lists the lines that give unusual points for their reason, where that is rare enough to be damage.
func (r *DamageReport) WrongPoints() (lines []int) {
	for _, award := range &r.awards {
		if r.isDamage(award.unusual, award.usual) {
			for _, d := range award.unusual {
				lines = append(lines, d.From)
			}
		}
	}
	return lines
}
