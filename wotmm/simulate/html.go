package simulate

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"sort"
	"strconv"

	"github.com/fairfrag/fairfrag/wotmm"
)

//go:embed report.html
var reportHTML string

var report = template.Must(template.New("report").Parse(reportHTML))

type section struct {
	Name, Heading string
	Figures       []figure
	Charts        []chart
}

type chart struct {
	Title string
	Bars  []bar
}

type bar struct {
	Label, Text string
	Value       float64
	Percent     float64 // of the chart's longest bar
}

// WriteHTML writes the results as one page of charts that needs no other file.
func WriteHTML(w io.Writer, results []Result) error {
	var sections []section
	for _, r := range results {
		sections = append(sections, section{r.Name, r.heading(), r.figures(), r.charts()})
	}
	return report.Execute(w, sections)
}

func (r *Result) charts() []chart {
	var tiers, modes, waits, timeOuts []bar
	for i, n := range r.ByBattleTier {
		tiers = append(tiers, shareBar(strconv.Itoa(i+1), n, r.Battles))
	}
	for i, n := range r.ByMode {
		modes = append(modes, shareBar(wotmm.Mode(i).String(), n, r.Battles))
	}
	for _, g := range r.waitRows() {
		waits = append(waits, bar{Label: g.Group, Text: fmt.Sprintf("%.1f s", g.P95), Value: g.P95})
		timeOuts = append(timeOuts, bar{Label: g.Group, Text: strconv.Itoa(g.TimedOut), Value: float64(g.TimedOut)})
	}
	charts := []chart{
		newChart("Players by wait", histogram(r.waits, " s", 1, 2, 5, 10, 30, 60, 120, 180)),
		newChart("Battles by weight gap", histogram(r.gaps, "%", 0.1, 0.25, 0.5, 1, 2, 5, 10)),
		newChart("Battles by rules", []bar{shareBar("normal", r.Battles-r.Relaxed-r.Short, r.Battles),
			shareBar("relaxed", r.Relaxed, r.Battles), shareBar("short", r.Short, r.Battles)}),
		newChart("Battles by mode", modes),
		newChart("Battles by battle tier", tiers),
		newChart("Wait, 95th percentile", waits),
	}
	if r.Everyone.TimedOut > 0 {
		charts = append(charts, newChart("Time-outs", timeOuts))
	}
	return charts
}

func shareBar(label string, n, of int) bar {
	return bar{Label: label, Text: fmt.Sprintf("%.1f%%", 100*ratio(n, of)), Value: float64(n)}
}

func histogram(sorted []float64, unit string, edges ...float64) (bars []bar) {
	low, below := 0.0, 0
	for _, edge := range edges {
		n := sort.SearchFloat64s(sorted, edge)
		bars = append(bars, shareBar(fmt.Sprintf("%g to %g%s", low, edge, unit), n-below, len(sorted)))
		low, below = edge, n
	}
	return append(bars, shareBar(fmt.Sprintf("%g%s or more", low, unit), len(sorted)-below, len(sorted)))
}

func newChart(title string, bars []bar) chart {
	var longest float64
	for _, b := range bars {
		longest = max(longest, b.Value)
	}
	for i := range bars {
		if longest > 0 {
			bars[i].Percent = 100 * bars[i].Value / longest
		}
	}
	return chart{title, bars}
}
