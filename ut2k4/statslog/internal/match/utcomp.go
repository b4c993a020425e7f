package match

import (
	"math"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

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
	runs       [3]flagRun    // by the team that carries
	bonuses    []*connection // who killed a carrier, once for each time
	stock      bool          // a capture was logged as the stock game does, so this UTComp leaves the flags alone
	maybeStock bool          // a return had the stock game's points, which the admin may also have set
	confirmed  bool          // a human has captured without an S line, so these are UTComp's flags
}

// flagRun is a flag's journey from its base until it is captured or returned.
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
			u.confirmed = u.confirmed || u.runs[team].holder != nil
			m.Damage.botScored = m.Damage.botScored || u.runs[team].holder == nil && m.Damage.unreadableLines == 0
			u.runs[team].capture(m)
			u.runs[team] = flagRun{}
		}
	}
	return false
}

func (u *utcompFlags) score(m *Match, e *event.Score) {
	switch c := m.player(e.Player); {
	case strings.HasPrefix(e.Reason, "flag_cap_"), e.Reason == "flag_ret_friendly" && e.Points == stockReturn && !u.confirmed:
		for _, c := range u.bonuses {
			m.play.award(m.now, c, -carrierKillBonus)
		}
		u.bonuses, u.maybeStock, u.stock = nil, true, e.Reason != "flag_ret_friendly"
	case e.Reason == "critical_frag" && c != nil && u.runs[c.team.Other()].holder == nil: // the carrier was an unlogged bot
		u.rewardKill(m, c)
	}
}

func (u *utcompFlags) rewardKill(m *Match, killer *connection) {
	if killer != nil && (u.confirmed || !u.maybeStock) {
		u.bonuses = append(u.bonuses, killer)
		m.play.award(m.now, killer, carrierKillBonus)
	}
}

func (u *utcompFlags) flagEvent(m *Match, e *event.GameEvent) {
	switch run := &u.runs[e.Team().Other()]; e.Name {
	case "flag_taken":
		*run = flagRun{holder: m.player(e.Player), since: m.now}
	case "flag_pickup":
		run.addUnseenTime(m, maxDropSeconds)
		run.holder = m.player(e.Player)
	case "flag_dropped":
		run.drop(m.now)
	case "flag_returned", "flag_returned_timeout":
		*run = flagRun{}
	}
}

// addUnseenTime accounts for the time since the last drop. If that is longer than the flag can lie on the ground, a bot has carried it.
func (r *flagRun) addUnseenTime(m *Match, maxOnGround float64) {
	switch unseen := m.now - r.since; {
	case !m.hidesBots():
	case unseen > longestBotRun:
		*r = flagRun{}
	case unseen > maxOnGround:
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

// capture shares out the points as UTComp_CTFFlag.RewardFlagCarriers does, which drops fractions.
func (r *flagRun) capture(m *Match) {
	scorer := r.holder
	if r.drop(m.now); scorer == nil {
		r.addUnseenTime(m, 0)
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
