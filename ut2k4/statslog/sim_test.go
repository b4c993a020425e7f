package statslog_test

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

var (
	seed       = flag.Uint64("seed", 1, "the seed of the simulated matches")
	matchCount = flag.Int("matches", 300, "how many matches each simulated history has")
)

// played is a simulated match, and what the reader makes of its log.
type played struct {
	sim.Match
	got          ranks.Result
	orderDiffers bool
}

// play simulates a history and reads the matches that count. The simulator's scoreboard does not come from the log that it writes.
func play(t *testing.T, history sim.History) (all []played) {
	t.Helper()
	dir := t.TempDir()
	matches, err := history.Write(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range matches {
		l := readSimulated(t, filepath.Join(dir, match.Log))
		r, err := l.Result(statslog.Rules{MinPlaySeconds: 60, MinMatchSeconds: 300})
		if _, notCounted := errors.AsType[statslog.NotCounted](err); notCounted && len(sim.Totals([]sim.Match{match}, 60, 300)) == 0 {
			continue
		} else if err != nil {
			t.Errorf("%s: %v", match.Log, err)
			continue
		}
		if r.PlayedOut != match.PlayedOut || r.Winner != balancer.Team(match.Winner) || math.Abs(r.Seconds-match.Seconds) > 0.011 {
			t.Errorf("%s: %s %s in %v s, %v; the simulator has %s in %v s, %v", match.Log, r.GameType, r.Winner, r.Seconds, r.TeamScores, balancer.Team(match.Winner), match.Seconds, match.TeamScores)
		}
		if (r.GameType != "TDM" || r.Exact) && r.TeamScores != match.TeamScores { // in team deathmatch, unlogged bots can leave them off by a few
			t.Errorf("%s: team scores %v, want %v", match.Log, r.TeamScores, match.TeamScores)
		}
		if r.DamagedLines != nil {
			t.Errorf("%s: lines %v are taken for damaged", match.Log, r.DamagedLines)
		}
		differs, _ := l.OrderDiffers()
		all = append(all, played{match, r, differs})
	}
	return all
}

// humans yields each human's entry, and their true score.
func (p played) humans(yield func(ranks.Entry, sim.Score) bool) {
	for _, e := range p.got.Players {
		if !e.Bot && !yield(e, p.Players[slices.IndexFunc(p.Players, func(s sim.Score) bool { return s.Key == e.Key })]) {
			return
		}
	}
}

// onWrongTeam allows for the simulator's counting in whole seconds.
func onWrongTeam(e ranks.Entry, want sim.Score) bool {
	return e.Team != balancer.NoTeam && want.TeamSeconds[e.Team.Index()] < want.TeamSeconds[e.Team.Other().Index()]-5
}

// hidesBots is true where bots played under the stock logger, which logs no pickups.
func (p played) hidesBots() bool { return p.Bots && !slices.Contains(p.got.Logged, ranks.Pickups) }

func (p played) champion() string {
	for _, e := range p.got.Players {
		if e.Winner {
			return e.Key
		}
	}
	return p.got.Players[0].Key
}

func TestSimulatedMatchesEqualTheScoreboard(t *testing.T) {
	var matches []sim.Match
	got, ids, gameTypes := map[string]sim.Total{}, map[ranks.MatchID]bool{}, map[string]bool{}
	var survivors, wrongSurvivors int
	for _, p := range play(t, sim.History{Seed: *seed, Matches: *matchCount}) {
		matches, ids[p.got.ID], gameTypes[p.got.GameType] = append(matches, p.Match), true, true
		if p.orderDiffers {
			t.Errorf("%s: the order differs from the EG line", p.Log)
		}
		for e, want := range p.humans {
			if math.Abs(e.Score-want.Points) > want.Rounding+1e-6 || math.Abs(e.Seconds-want.Seconds) > 0.011 {
				t.Errorf("%s: %s has %v in %v s, want %v in %v s", p.Log, e.Name, e.Score, e.Seconds, want.Points, want.Seconds)
			}
			if total := got[e.Key]; e.Counts {
				got[e.Key] = sim.Total{Games: total.Games + 1, Points: total.Points + e.Score}
			}
			p.checkCounts(t, e, want)
		}
		hiddenBots := p.hidesBots()
		if p.got.Rounds != p.Rounds && (!hiddenBots || p.got.GameType != "AS") {
			t.Errorf("%s: rounds %v, want %v", p.Log, p.got.Rounds, p.Rounds)
		}
		if p.got.GameType == "LMS" && p.PlayedOut {
			if survivors++; p.champion() != p.Champion && hiddenBots {
				wrongSurvivors++
			} else if p.champion() != p.Champion {
				t.Errorf("%s: the survivor is wrong", p.Log)
			}
		}
	}
	if t.Logf("%d of %d survivors are wrong, among unlogged bots", wrongSurvivors, survivors); wrongSurvivors > survivors/10 {
		t.Fail()
	}
	want := sim.Totals(matches, 60, 300)
	if len(got) != len(want) || len(gameTypes) != 10 || len(ids) != len(matches) || len(matches) < *matchCount*9/10 {
		t.Errorf("%d players, want %d; %d IDs for %d matches; game types %v", len(got), len(want), len(ids), len(matches), gameTypes)
	}
	for key, w := range want {
		if g := got[key]; g.Games != w.Games || math.Abs(g.Points-w.Points) > w.Rounding+1e-6 {
			t.Errorf("%s has %v in %d games, want %v in %d", w.Name, g.Points, g.Games, w.Points, w.Games)
		}
	}
}

// playerNames is what players call the simulator's classes.
var playerNames = map[string]string{
	"FlakCannon": "Flak Cannon", "DamTypeFlakChunk": "Flak Cannon shards", "DamTypeFlakShell": "Flak Cannon shell",
	"RocketLauncher": "Rocket Launcher", "DamTypeRocket": "Rocket Launcher rocket", "DamTypeRocketHoming": "Rocket Launcher homing",
	"ShockRifle": "Shock Rifle", "DamTypeShockCombo": "Shock Rifle combo", "DamTypeShockBeam": "Shock Rifle beam", "DamTypeShockBall": "Shock Rifle ball",
	"Minigun": "Minigun", "DamTypeMinigunBullet": "Minigun primary", "DamTypeMinigunAlt": "Minigun secondary",
	"LinkGun": "Link Gun", "DamTypeLinkPlasma": "Link Gun plasma", "DamTypeLinkShaft": "Link Gun beam",
	"SniperRifle": "Lightning Gun", "DamTypeSniperShot": "Lightning Gun body", "DamTypeSniperHeadShot": "Lightning Gun headshot",
	"DamTypeTankShell": "Goliath shell", "DamTypeHoverBikePancake": "Manta pancake", "DamTypeHoverBikePlasma": "Manta plasma",
	"DamTypeAttackCraftPlasma": "Raptor plasma", "DamTypeSkyMine": "Hellbender sky mine",
	"Fell": "Environment fall", "FellLava": "Environment lava", "Crushed": "Environment crushed", "DamType_Overtime": "Environment overtime",
	"Suicided": "Suicide", "DamageType": "Suicide",
	"HealthPack": "Health Pack", "AdrenalinePickup": "Adrenaline", "ShockAmmoPickup": "Shock Rifle ammo",
	"FlakCannonPickup": "Flak Cannon", "ShieldPack": "Shield Pack",
}

func (p played) checkCounts(t *testing.T, e ranks.Entry, truth sim.Score) {
	t.Helper()
	want, got := map[sim.Counter]int{}, map[sim.Counter]int{}
	add := func(to map[sim.Counter]int, kind, of string, n int) {
		accuracy := kind == "shots" || kind == "hits" || kind == "damage"
		if n != 0 && (!accuracy || p.Reason != "") { // a crashed server logs no accuracy
			to[sim.Counter{Kind: kind, Of: of}] += n
		}
	}
	for counter, n := range truth.Counters {
		if add(want, counter.Kind, cmp.Or(playerNames[counter.Of], counter.Of), n); counter == (sim.Counter{Kind: "kills", Of: "DamTypeSniperHeadShot"}) {
			add(want, "headshots", "", n)
		}
	}
	for _, w := range e.Weapons {
		for kind, n := range map[string]int{"kills": w.Kills, "deaths": w.Deaths, "shots": w.Shots, "hits": w.Hits, "damage": w.Damage} {
			add(got, kind, strings.TrimSpace(w.Name+" "+w.Mode), n)
		}
	}
	for stat, n := range e.Stats {
		add(got, string(stat), "", n)
	}
	for name, n := range e.Pickups {
		add(got, "pickups", name, n)
	}
	for i, n := range e.Victims {
		if victim := p.got.Players[i]; !victim.Bot {
			add(got, "victims", victim.Key, n)
		}
	}
	// Without the deaths by bots, a spree is known only to the last five kills that the game has announced.
	if spree := (sim.Counter{Kind: "best_spree"}); p.hidesBots() && got[spree]/5 == min(want[spree], 30)/5 {
		delete(got, spree)
		delete(want, spree)
	}
	if !maps.Equal(got, want) {
		t.Errorf("%s, %s: %s", p.Log, e.Name, gocmp.Diff(want, got))
	}
}

func modHistory(bridge bool) sim.History {
	return sim.History{Seed: *seed, Matches: *matchCount, UTComp: true, Bridge: bridge, Maps: sim.MapsOf(sim.InstagibCTF, sim.TAM, sim.Freon)}
}

func TestModsWithTheBridgeEqualTheScoreboard(t *testing.T) {
	stock := sim.History{Seed: *seed, Matches: 150, Bridge: true}
	for _, p := range append(play(t, modHistory(true)), play(t, stock)...) {
		if crashed := p.Reason == ""; p.got.Exact == crashed {
			t.Errorf("%s ended by %q, and Exact is %v", p.Log, p.Reason, p.got.Exact)
		} else if crashed {
			continue
		}
		for e, want := range p.humans {
			// Each connection's score is logged to two decimals.
			if math.Abs(e.Score-want.Points) > 0.0151 || onWrongTeam(e, want) {
				t.Errorf("%s: %s has %v on %s, want %v after %v s", p.Log, e.Name, e.Score, e.Team, want.Points, want.TeamSeconds)
			}
		}
		if p.PlayedOut && !p.got.TeamGame && p.champion() != p.Champion {
			t.Errorf("%s: the winner is wrong", p.Log)
		}
		if bots := slices.ContainsFunc(p.got.Players, func(e ranks.Entry) bool { return e.Bot }); p.Bots && !bots {
			t.Errorf("%s: the bots are missing", p.Log)
		}
	}
}

func TestModsWithoutTheBridgeComeClose(t *testing.T) {
	type sum struct{ players, wrongTeams, missed, points float64 }
	sums := map[string]sum{}
	for _, p := range play(t, modHistory(false)) {
		for e, want := range p.humans {
			if !p.hidesBots() { // a flag that a bot returns or carries leaves UTComp's assists a guess
				p.checkCounts(t, e, want)
			}
			s := sums[p.got.GameType]
			s.players, s.missed, s.points = s.players+1, s.missed+math.Abs(e.Score-want.Points), s.points+math.Abs(want.Points)
			if e.Counts && onWrongTeam(e, want) {
				s.wrongTeams++
			}
			sums[p.got.GameType] = s
		}
	}
	for gameType, s := range sums {
		t.Logf("%s: %v of %v players on the wrong team; scores off by %.2f points, or %.1f%%", gameType, s.wrongTeams, s.players, s.missed/s.players, 100*s.missed/s.points)
		if s.wrongTeams > s.players/200 || s.missed > s.points/3 {
			t.Fail()
		}
	}
}

func readSimulated(t *testing.T, path string) *statslog.Log {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		text, err = os.ReadFile(path + ".tmp")
	}
	l := statslog.NewLog(time.UTC)
	_, writeErr := l.Write(text)
	if err := errors.Join(err, writeErr, l.Close()); err != nil {
		t.Fatal(err)
	}
	return l
}

func BenchmarkRead(b *testing.B) {
	dir := b.TempDir()
	if _, err := (sim.History{Seed: 2, Matches: 100}).Write(dir); err != nil {
		b.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	var logs [][]byte
	size := 0
	for _, path := range paths {
		log, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		logs, size = append(logs, log), size+len(log)
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		for _, log := range logs {
			if _, err := statslog.Read(bytes.NewReader(log), time.UTC, statslog.Rules{}); errors.Is(err, statslog.ErrDamaged) {
				b.Fatal(err)
			}
		}
	}
}
