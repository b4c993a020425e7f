package match

import (
	"math"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

// MayWarmUp reports whether a server with this game class and these mutators may run UTComp's warm-up,
// which starts the match twice. WS3SPN is built on UTComp.
func MayWarmUp(gameClass string, mutators []string) bool {
	classes := append([]string{gameClass}, mutators...)
	return hasClass(classes, "utcomp") || hasClass(mutators, "ws3spn")
}

// In game seconds.
const (
	countdown      = 6  // four ticks of the game's timer, and the stock logger's rounding
	longestHold    = 20 // by which the bridge can put off a start
	finalCountdown = 15 // at most, from the end of a warm-up to the start
)

// startsWarmUp tells whether an SG line, which has been counted but not applied, begins a warm-up.
// The log does not say whether the warm-up is on. It is by default, in all but Assault, so only proof counts against it.
func (m *Match) startsWarmUp() bool {
	switch {
	case !MayWarmUp(m.game.GameClass, m.game.Mutators) || m.gameType.Name == "AS":
		return false
	case m.starts == 1:
		return !m.waitedForPlayers()
	case m.play != nil && m.play.clearedAt == m.now:
		// A vote to restart kills everyone and starts the warm-up again at once (UTComp_Warmup.SoftRestart).
		// At the end of a warm-up, a countdown lies between the two.
		return true
	}
	return m.starts > 2 && !m.warmUp
}

// waitedForPlayers tells whether a start comes too late for a warm-up, which sets NetWait to 0 (UTComp_Warmup.InitializeWarmup).
// It goes by the second player to arrive, since some servers set MinNetPlayers to 2.
func (m *Match) waitedForPlayers() bool {
	var arrivals []float64
	for _, c := range m.playing {
		arrivals = append(arrivals, c.joinedAt)
	}
	slices.Sort(arrivals)
	limit := float64(countdown)
	if m.hasMutator("mutfairfrag") {
		limit += longestHold
	}
	return len(arrivals) > 0 && m.now-arrivals[min(1, len(arrivals)-1)] > limit
}

// hasUTCompFlags is true where UTComp replaces the flags, as it has since 1.8 (MutUTComp.SetupFlags).
func (m *Match) hasUTCompFlags() bool {
	return strings.Contains(m.gameType.Name, "CTF") && m.hasMutator("utcomp") && !m.hasMutator("utcompv16") && !m.hasMutator("utcompv17")
}

// UTComp's default settings, and the game's MaxDropTime.
const (
	capturePoints    = 12
	leastForCapture  = 5
	leastForAssist   = 1
	carrierKillBonus = 3
	stockReturn      = 3 // points; UTComp gives a half
	maxDropSeconds   = 25
	// longestBotRun is a guess: a flag that was dropped longer ago has been returned by a bot, which is not logged.
	longestBotRun = 75
)

// utcompFlags rebuilds the points of UTComp_CTFFlag and UTComp_GameRules.PreventDeath, which log none of them.
// Those for covers and seals depend on where players stood, and stay unknown.
type utcompFlags struct {
	runs    [3]flagRun    // by the team that carries
	bonuses []*connection // who killed a carrier, once for each time
	stock   bool          // a capture was logged as the stock game does, so this UTComp leaves the flags alone
	doubted bool          // a return had the stock game's points, which the admin may also have set
	proven  bool          // a human has captured without an S line
}

// flagRun is a flag's way from its base.
type flagRun struct {
	carriers []flagCarrier
	holder   *connection
	since    float64 // the latest pickup or drop
	total    float64 // seconds carried, by unlogged bots too
}

type flagCarrier struct {
	*connection
	seconds float64
}

func (u *utcompFlags) handle(m *Match, ev event.Event) bool {
	if u.stock {
		return false
	}
	switch e := ev.(type) {
	case *event.GameEvent:
		u.flagEvent(m, e)
	case *event.Kill:
		victim := m.player(e.Victim)
		if killer := m.player(e.Killer); victim != nil && killer != victim && !e.TeamMate && u.runs[victim.team].holder == victim {
			u.rewardKill(m, killer)
		}
	case *event.Score:
		u.score(m, e)
	case *event.TeamScore:
		if team := balancer.TeamAt(e.Team); e.Reason == "flag_cap" {
			u.proven = u.proven || u.runs[team].holder != nil
			m.checks.botScored = m.checks.botScored || u.runs[team].holder == nil && m.checks.unreadableLines == 0
			u.runs[team].capture(m)
			u.runs[team] = flagRun{}
		}
	}
	return false
}

func (u *utcompFlags) score(m *Match, e *event.Score) {
	switch c := m.player(e.Player); {
	case strings.HasPrefix(e.Reason, "flag_cap_"), e.Reason == "flag_ret_friendly" && e.Points == stockReturn && !u.proven:
		for _, c := range u.bonuses {
			m.play.award(m.now, c, -carrierKillBonus)
		}
		u.bonuses, u.doubted, u.stock = nil, true, e.Reason != "flag_ret_friendly"
	case e.Reason == "critical_frag" && c != nil && u.runs[c.team.Other()].holder == nil: // the carrier was an unlogged bot
		u.rewardKill(m, c)
	}
}

func (u *utcompFlags) rewardKill(m *Match, killer *connection) {
	if killer != nil && (u.proven || !u.doubted) {
		u.bonuses = append(u.bonuses, killer)
		m.play.award(m.now, killer, carrierKillBonus)
	}
}

func (u *utcompFlags) flagEvent(m *Match, e *event.GameEvent) {
	switch run := &u.runs[e.Team().Other()]; e.Name {
	case "flag_taken":
		*run = flagRun{holder: m.player(e.Player), since: m.now}
	case "flag_pickup":
		run.catchUp(m, maxDropSeconds)
		run.holder = m.player(e.Player)
	case "flag_dropped":
		run.drop(m.now)
	case "flag_returned", "flag_returned_timeout":
		*run = flagRun{}
	}
}

// catchUp accounts for the time since the last drop. If that is more than the flag can have lain, a bot has carried it.
func (r *flagRun) catchUp(m *Match, canHaveLain float64) {
	switch unseen := m.now - r.since; {
	case !m.hidesBots():
	case unseen > longestBotRun:
		*r = flagRun{}
	case unseen > canHaveLain:
		r.total += unseen
	}
	r.since = m.now
}

func (r *flagRun) drop(now float64) {
	if r.holder == nil {
		return
	}
	i := slices.IndexFunc(r.carriers, func(c flagCarrier) bool { return c.connection == r.holder })
	if i < 0 {
		i, r.carriers = len(r.carriers), append(r.carriers, flagCarrier{connection: r.holder})
	}
	r.carriers[i].seconds += now - r.since
	r.total += now - r.since
	r.holder, r.since = nil, now
}

// capture is UTComp_CTFFlag.RewardFlagCarriers, whose Max drops fractions.
func (r *flagRun) capture(m *Match) {
	scorer := r.holder
	if r.drop(m.now); scorer == nil {
		r.catchUp(m, 0)
	}
	for _, c := range r.carriers {
		share := 1 / float64(len(r.carriers)) // for a run within one second of the log
		if r.total > 0 {
			share = c.seconds / r.total
		}
		switch points := math.Trunc(share*capturePoints + 1e-9); {
		case !c.playing:
		case c.connection == scorer:
			m.play.award(m.now, scorer, max(points, leastForCapture))
		default:
			m.play.award(m.now, c.connection, max(points, leastForAssist))
			c.counts[assists]++
		}
	}
}

func (m *Match) isClanArena() bool { return strings.EqualFold(m.gameType.Name, "UTComp_ClanArena") }

// clanArena is UTComp_ClanArena. Every round logs an SG line, and no line says who won it. Kills are logged
// as team points that are never given, and the last of a round names its winner (CheckEndRound).
// The points for damage stay unknown.
type clanArena struct {
	leader balancer.Team // whom this round's latest kill favoured
	at     float64
}

func (a *clanArena) handle(m *Match, ev event.Event) bool {
	switch e := ev.(type) {
	case *event.Kill:
		if e.Killer == e.Victim && e.DamageType == clearingDamage { // UTComp's doing, between rounds
			m.play.clearedAt, m.play.cause = m.now, cause{}
			return true
		}
	case *event.TeamScore:
		a.teamScore(m, e)
		return true
	case *event.EndGame:
		if e.PlayedOut() {
			a.endRound(m)
		}
	case *event.StartGame:
		// In a round, only a vote to restart scores in the instant of an SG line.
		if m.starts < 2 || m.warmUp || a.at == m.now {
			return false
		}
		a.endRound(m)
		m.play.clearedAt = 0
		return true
	}
	return false
}

func (a *clanArena) teamScore(m *Match, e *event.TeamScore) {
	a.leader, a.at = balancer.TeamAt(e.Team), m.now
	if why := m.play.takeCause(m.now); e.Reason == "team_frag" {
		switch why.kind {
		case worldDeath: // the line names team 0
			a.leader = why.player.team
		case teamKill:
			m.play.award(m.now, why.player, -1)
		default:
		}
		a.leader = a.leader.Other()
	}
}

func (a *clanArena) endRound(m *Match) {
	if a.leader != balancer.NoTeam && !m.play.exact {
		m.play.addTeamScore(a.at, a.leader, 1)
	}
	if a.leader != balancer.NoTeam {
		m.play.endRound(a.at, a.leader, nil)
	}
	a.leader = balancer.NoTeam
}
