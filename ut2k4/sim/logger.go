package sim

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// logger is GameStats or, going by its real files, OLStats.
type logger struct {
	logFile
	l     *level
	last  float64 // the time on the latest line
	ended bool
}

var (
	noTabs  = strings.NewReplacer("\t", "_")
	pickups = []string{"HealthPack", "AdrenalinePickup", "ShockAmmoPickup", "FlakCannonPickup", "ShieldPack"}
)

func (g *logger) open(l *level) {
	g.l = l
	g.create(l.s)
	if g.file == nil {
		return
	}
	cfg, mutators := &l.s.cfg, "Mutators=UnrealGame.DMMutator"
	switch {
	case l.Type.arena():
		mutators += "|WS3SPN.TAM_Mutator"
	case l.UTComp:
		mutators += "|UTCompv18c.MutUTComp"
	case l.Warmup > 0:
		mutators += "|UTCompv17a.MutUTComp"
	}
	if cfg.Bridge.Dial != nil {
		mutators += "|FairFrag.MutFairFrag"
	}
	if cfg.OLStats {
		mutators += "|OLStats.MutOLGameStats"
		g.put("OLStats v3.09 (simulated)")
		g.endLine()
	}
	t := l.s.wallClock()
	date := fmt.Sprintf("%d-%d-%d %d:%d:%d", t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second())
	g.line("NG", date, "0", l.Name, noTabs.Replace(l.Title), "Simulated", l.Type.Class(), l.Type.String(), mutators)
	g.line("SI", noTabs.Replace(cfg.Name), "0", "", "", "", l.serverDetails())
}

// serverDetails is GetServerDetails.
func (l *level) serverDetails() string {
	details := fmt.Sprintf(`\ServerMode\dedicated\AdminName\\AdminEmail\\ServerVersion\3369\GameStats\True\MaxSpectators\%d`+
		`\MinPlayers\%d\EndTimeDelay\4.00\GoalScore\%d\TimeLimit\%d`, maxSpectators, l.MinPlayers, gameClasses[l.Type].goal, l.TimeLimit)
	if !l.Type.TeamGame() {
		return details
	}
	friendlyFire := 0
	if l.FriendlyFire {
		friendlyFire = 100
	}
	return details + fmt.Sprintf(`\BalanceTeams\%s\PlayersBalanceTeams\%s\FriendlyFireScale\%d%%`,
		scriptBool(!l.UnevenBots), scriptBool(!l.FreeSwitching), friendlyFire)
}

func scriptBool(b bool) string {
	if b {
		return "True"
	}
	return "False"
}

// stamp is the game's time as this logger writes it.
func (g *logger) stamp() float64 {
	if g.s.cfg.OLStats {
		return math.Round(g.l.time()*100) / 100
	}
	return math.Trunc(g.l.time())
}

func (g *logger) putTime(seconds float64) {
	if g.s.cfg.OLStats {
		g.put(decimal(seconds))
	} else {
		g.pending = strconv.AppendInt(g.pending, int64(seconds), 10)
	}
}

func (g *logger) line(fields ...string) {
	if g.file == nil {
		return
	}
	g.last = g.stamp()
	g.putTime(g.last)
	for _, field := range fields {
		g.pending = append(g.pending, '\t')
		g.put(field)
	}
	g.endLine()
}

// decimal is how the script turns a float into a string.
func decimal(f float64) string {
	hundredths := int(math.Round(math.Abs(f) * 100))
	var buf [24]byte
	b := buf[:0]
	if f < 0 {
		b = append(b, '-')
	}
	b = strconv.AppendInt(b, int64(hundredths/100), 10)
	return string(append(b, '.', byte('0'+hundredths/10%10), byte('0'+hundredths%10)))
}

func number(p *player) string {
	if p == nil {
		return "-1"
	}
	return strconv.Itoa(p.num)
}

// shows reports whether lines about p, which may be nobody, are written. OLStats introduces a bot at its first deed.
func (g *logger) shows(p *player) bool {
	switch {
	case g.file == nil || p != nil && (p.onlySpectator || p.bot() && !g.s.cfg.OLStats):
		return false
	case p != nil && p.bot() && !p.introduced:
		p.introduced = true
		g.line("C", number(p), p.name)
		g.line("G", "NameChange", number(p), "[BOT]"+p.name)
		g.line("BI", number(p), decimal(float64(p.difficulty)), "0.00", "0.00", "0.50", "0.00", "0.30", "0.50", "1.00", "0.00", "None")
	}
	return true
}

// statsIdentifier is GameStats.GetStatsIdentifier. Half of the people have a stats account, under another name than they play by.
func (p *Person) statsIdentifier() string {
	if p.Key[len(p.Key)-1]%2 == 0 {
		return p.Key + "\t\t"
	}
	return p.Key + "\tstatsuser\t0123456789abcdef"
}

// address is from a range reserved for documentation.
func (p *player) address() string { return "192.0.2." + strconv.Itoa(1+p.id%254) }

func (g *logger) connect(p *player) {
	if !g.shows(p) {
		return
	}
	g.line("C", number(p), p.person.statsIdentifier())
	if g.s.cfg.OLStats {
		g.line("PS", number(p), p.address()+":50000", "10000", p.person.GlobalID)
	}
}

func (g *logger) disconnect(p *player) {
	if !g.shows(p) {
		return
	}
	g.line("D", number(p))
	g.accuracy(p)
}

func (g *logger) accuracy(p *player) {
	for i, a := range p.accuracy {
		if g.s.cfg.OLStats && a.shots > 0 {
			g.line("PA", number(p), arsenal[i].class, strconv.Itoa(a.shots), strconv.Itoa(a.hits), strconv.Itoa(a.damage))
		}
	}
	clear(p.accuracy[:])
}

func (g *logger) gameEvent(event string, p *player, detail string) {
	if g.shows(p) {
		g.line("G", event, number(p), noTabs.Replace(detail))
	}
}

func (g *logger) special(p *player, event string) {
	if !g.l.practising() && g.shows(p) {
		g.line("P", number(p), event)
	}
}

func (g *logger) score(p *player, points float64, reason string) {
	if !g.l.practising() && g.shows(p) {
		g.line("S", number(p), decimal(points), reason)
	}
}

func (g *logger) teamScore(team Team, points float64, reason string) {
	g.line("T", strconv.Itoa(team.index()), decimal(points), reason)
}

func (g *logger) kill(friendly bool, killer, victim *player, damage, weapon string) {
	if g.l.practising() || !g.shows(victim) || !g.shows(killer) {
		return
	}
	tag := "K"
	if friendly {
		tag = "TK"
	}
	g.line(tag, number(killer), damage, number(victim), weapon)
}

// pings writes the lines that OLStats adds by itself, which go on after the end.
func (g *logger) pings() {
	if !g.s.cfg.OLStats || g.l.tick%27 != 0 {
		return
	}
	for _, p := range g.l.players {
		if p.bot() || !g.shows(p) {
			continue
		}
		g.line("PP", number(p), strconv.Itoa(p.ping()))
		if p.alive && g.l.running() && (p.num+g.l.tick)%2 == 0 {
			class := pickups[g.l.tick%len(pickups)]
			g.line("I", number(p), class)
			p.count(Deed{"pickups", class}, 1)
		}
	}
}

func (p *player) ping() int {
	if p.bot() {
		return 0
	}
	return 24 + 4*(p.id%20)
}

// endGame is GameStats.EndGame: the players follow the reason, best first.
func (g *logger) endGame(reason string) {
	if g.ended {
		return
	}
	g.ended = true
	ranked := slices.DeleteFunc(slices.Clone(g.l.players), func(p *player) bool { return !g.shows(p) })
	slices.SortStableFunc(ranked, func(a, b *player) int { return cmp.Or(cmp.Compare(b.score, a.score), a.deaths-b.deaths) })
	fields := []string{"EG", reason}
	for _, p := range ranked {
		fields = append(fields, number(p))
	}
	g.line(fields...)
	for _, p := range ranked {
		g.accuracy(p)
	}
	if !g.s.cfg.OLStats {
		g.close()
	}
}

// abandon leaves the file as a crash does: not renamed, and ending in the middle of a line.
func (g *logger) abandon() {
	if g.file != nil {
		g.putTime(g.last)
		g.put("\tK\t")
		g.closeAs(false)
	}
}
