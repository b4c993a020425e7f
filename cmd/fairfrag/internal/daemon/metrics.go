package daemon

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("fairfrag_"+name, help, labels, nil)
}

var (
	matchesMetric   = describe("matches", "Matches in the database.")
	rankedMetric    = describe("ranked_players", "Players with enough games for a rank.")
	storedMetric    = describe("matches_stored_total", "New matches read from the log folders.")
	linkMetric      = describe("link_up", "1 unless the link has a fault.", "server", "link")
	humansMetric    = describe("humans", "Humans playing now.", "server")
	botsMetric      = describe("bots", "Bots playing now, or planned for the start.", "server")
	chanceMetric    = describe("red_chance", "Red's chance to win with the present teams.", "server")
	movesMetric     = describe("moves_total", "Players put on another team.", "server")
	botOrdersMetric = describe("bot_orders_total", "Orders to add, change or remove bots.", "server")
	commandsMetric  = describe("commands_total", "Players' commands answered.", "server")
	throttledMetric = describe("commands_throttled_total", "Commands not answered because their player gave too many.", "server")
)

func (d *Daemon) metrics() http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		prometheus.CollectorFunc(d.collect),
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	)
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})
}

func (d *Daemon) collect(out chan<- prometheus.Metric) {
	gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	counter := func(desc *prometheus.Desc, value int, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.CounterValue, float64(value), labels...)
	}
	if overview, err := d.store.Overview(); err == nil {
		gauge(matchesMetric, float64(overview.Matches))
		gauge(rankedMetric, float64(overview.Ranked))
	}
	stored := 0
	for _, f := range d.folders {
		stored += int(f.stored.Load())
	}
	counter(storedMetric, stored)
	for _, l := range d.links() {
		up := 0.0
		if l.Up {
			up = 1
		}
		gauge(linkMetric, up, l.Server, l.Link)
	}
	for _, s := range d.servers {
		view, status := s.sidecar.View(), s.sidecar.Status()
		var humans, bots float64
		for _, seat := range view.Players {
			if seat.Bot {
				bots++
			} else if !seat.Spectator {
				humans++
			}
		}
		gauge(humansMetric, humans, s.Name)
		gauge(botsMetric, bots, s.Name)
		gauge(chanceMetric, view.RedChance, s.Name)
		counter(movesMetric, status.Moves, s.Name)
		counter(botOrdersMetric, status.BotOrders, s.Name)
		counter(commandsMetric, status.Commands, s.Name)
		counter(throttledMetric, status.Throttled, s.Name)
	}
}
