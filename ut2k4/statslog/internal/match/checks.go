package match

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/weapons"
)

const (
	maxUnreadable = 1000 // lines; with more, too little of a match is left to trust
	maxNamed      = 100  // damaged lines in a result, and places in Damage
)

// checks collects the damage in a log. A garbled line can still look like a line, so it also holds each against
// those around it. Mods change the game's habits, so what breaks one counts as damage only if it is rare in that log.
type checks struct {
	corrected       bool // by hand, so what is merely odd is meant
	damage          []logtext.Damage
	unreadableLines int
	endsUnreadable  bool // no line of play has followed the last unreadable one
	lastLine        int  // that can change the result, if that is known

	oddities  [oddityKinds][]logtext.Damage
	kept      int // how often a kill had the lines that it should
	expected  expectation
	lastFrag  event.Score // the latest that had its K line, and when
	fragAt    float64
	botScored bool // a frag without a K line shows that bots play, and are not logged
	awards    [len(fixedAwards)]struct {
		usual int
		odd   []logtext.Damage
	}
	wrongPoints    []int // lines, as found by an earlier reading
	unknownPlayers []int
	lastScore      event.Score // the latest since a K line, and when
	scoreAt        float64
	oddClasses     map[string]bool
}

type oddity int

const (
	missingLine oddity = iota
	extraLine
	oddWord
	unknownPlayer
	oddityKinds

	maxOddities = 3 // of one kind
)

// expectation is an S or T line that must follow in the same instant.
type expectation struct {
	reason   string // empty for none
	who      int    // a player, or a team
	at       float64
	from, to int // lines
}

func (k *checks) found(from, to int, cause string) {
	if len(k.damage) < maxUnreadable {
		k.damage = append(k.damage, logtext.Damage{From: from, To: to, Cause: cause})
	}
}

func (k *checks) unreadable(line int, err error) error {
	if k.unreadableLines++; k.unreadableLines > maxUnreadable {
		return fmt.Errorf("%w: over %d lines cannot be read", ErrDamaged, maxUnreadable)
	}
	k.found(line, line, strings.TrimPrefix(err.Error(), ErrDamaged.Error()+": "))
	k.expected, k.endsUnreadable = expectation{}, err != ErrHole //nolint:errorlint // never wrapped
	return nil
}

func (k *checks) note(kind oddity, from, to int, cause string) {
	if len(k.oddities[kind]) <= maxOddities {
		k.oddities[kind] = append(k.oddities[kind], logtext.Damage{From: from, To: to, Cause: cause})
	}
}

// inspect sees each event before the match does.
func (k *checks) inspect(m *Match, line int, ev event.Event) {
	if k.expected.reason != "" && (isKill(ev) || m.now != k.expected.at) {
		if k.expected.to == k.expected.from {
			k.expected.to = line
		}
		k.note(missingLine, k.expected.from, k.expected.to, "this line and the next do not agree on a kill")
		k.expected = expectation{}
	}
	switch e := ev.(type) {
	case *event.Other:
		return
	case *event.Accuracy:
		k.class(line, e.Weapon)
		return
	case *event.Pickup:
		k.class(line, e.Class)
	case *event.Kill:
		k.kill(m, line, e)
	case *event.Score:
		k.score(m, line, e)
	case *event.TeamScore:
		k.teamScore(m, line, e)
	case *event.Special:
		k.word(line, e.Name)
	case *event.GameEvent:
		k.gameEvent(line, e)
	case *event.EndGame:
		k.endGame(line, e)
	}
	k.endsUnreadable = false
}

func (k *checks) gameEvent(line int, e *event.GameEvent) {
	k.word(line, e.Name)
	numbered := e.Name == "TeamChange" || strings.HasPrefix(e.Name, "flag_") || strings.HasPrefix(e.Name, "AS_")
	if numbered && (e.Detail == "" || strings.ContainsFunc(e.Detail, func(r rune) bool { return r < '0' || r > '9' })) {
		k.note(oddWord, line, line, fmt.Sprintf("%s has %.12q where a number should be", e.Name, e.Detail))
	}
}

// endGame mends a reason that is garbled or cut off, so that the match keeps its winner.
func (k *checks) endGame(line int, e *event.EndGame) {
	if slices.Contains(event.EndReasons, e.Reason) || !looksGarbled(e.Reason, event.EndReasons) {
		return
	}
	k.found(line, line, fmt.Sprintf("%.40q is no reason for a match to end", e.Reason))
	if i := slices.IndexFunc(event.EndReasons, func(known string) bool { return resembles(e.Reason, known) }); i >= 0 {
		e.Reason = event.EndReasons[i]
	}
}

// kill follows GameInfo.Killed, which logs a K line and then the point for it.
func (k *checks) kill(m *Match, line int, e *event.Kill) {
	k.lastScore = event.Score{}
	k.class(line, e.DamageType)
	k.player(m, line, e.Killer)
	k.player(m, line, e.Victim)
	switch {
	case e.TeamMate || m.play == nil:
	case e.Killer == e.Victim || e.Killer == event.Nobody:
		k.expected = expectation{"self_frag", e.Victim, m.now, line, line}
	case m.player(e.Killer) != nil:
		k.expected = expectation{"frag", e.Killer, m.now, line, line}
	}
	if m.gameType.isTeamArena() && e.Killer == event.Nobody || m.isClanArena() { // see their ScoreKill
		k.expected = expectation{}
	}
}

func (k *checks) score(m *Match, line int, e *event.Score) {
	k.player(m, line, e.Player)
	e.Points = k.points(line, e.Reason, e.Points)
	switch {
	case k.meets(line, e.Reason, e.Player):
		k.lastFrag, k.fragAt = *e, m.now
		if c := m.player(e.Player); c != nil && e.Reason == "frag" && m.gameType.Name == "TDM" {
			k.expected = expectation{"tdm_frag", c.provenTeam().Index(), m.now, line, line}
		}
	case e.Reason != "frag":
		// Damage is logged point by point, as a mod's awards may be, and one player can hold both domination points.
		if m.now == k.scoreAt && *e == k.lastScore && slices.Contains(knownWords, e.Reason) && e.Reason != "EnemyDamage" && e.Reason != "dom_score" {
			k.note(extraLine, line, line, "it repeats the line before")
		}
		k.lastScore, k.scoreAt = *e, m.now
	case m.now == k.fragAt && e.Player == k.lastFrag.Player:
		k.note(extraLine, line, line, "it gives a second point for one kill")
	default:
		k.botScored = true
	}
}

func (k *checks) teamScore(m *Match, line int, e *event.TeamScore) {
	e.Points = k.points(line, e.Reason, e.Points)
	switch {
	case balancer.TeamAt(e.Team) == balancer.NoTeam && m.gameType.known:
		k.found(line, line, fmt.Sprintf("%s has no team %d", m.gameType.Name, e.Team))
	case k.meets(line, e.Reason, e.Team), m.gameType.Name != "TDM", e.Reason != "tdm_frag":
	case m.now == k.fragAt:
		k.note(extraLine, line, line, "it gives a second point for one kill")
	default:
		k.botScored = true
	}
}

func (k *checks) meets(line int, reason string, who int) bool {
	if k.expected.to = line; k.expected.reason != reason || k.expected.who != who && k.expected.who >= 0 {
		return false
	}
	k.expected = expectation{}
	k.kept++
	return true
}

func (k *checks) player(m *Match, line, number int) {
	if number != event.Nobody && m.latest(number) == nil && len(k.unknownPlayers) <= maxOddities && !slices.Contains(k.unknownPlayers, number) {
		k.unknownPlayers = append(k.unknownPlayers, number)
		k.note(unknownPlayer, line, line, fmt.Sprintf("player %d has not connected", number))
	}
}

// fixedAwards are the reasons that the stock game always logs with the same points.
var fixedAwards = [...]struct {
	reason string
	points float64
}{
	{"frag", 1}, {"tdm_frag", 1}, {"self_frag", -1}, {"critical_frag", 1}, {"team_protect_frag", 1},
	{"flag_cap", 1}, {"flag_cap_final", 5}, {"flag_cap_1st_touch", 5}, {"dom_score", 5}, {"dom_teamscore", 1},
}

// points returns the points that count. They are mended only where a kill proves what they should be.
func (k *checks) points(line int, reason string, points float64) float64 {
	for i := range fixedAwards {
		switch award, seen := &fixedAwards[i], &k.awards[i]; {
		case reason != award.reason:
			continue
		case points == award.points:
			seen.usual++
		case len(seen.odd) <= maxOddities:
			cause := fmt.Sprintf("%s is worth %g elsewhere in this log, not %g", reason, award.points, points)
			seen.odd = append(seen.odd, logtext.Damage{From: line, To: line, Cause: cause})
			if reason == k.expected.reason && slices.Contains(k.wrongPoints, line) {
				return award.points
			}
		}
		return points
	}
	k.word(line, reason)
	return points
}

// knownWords are the reasons and events that bear on a result.
var knownWords = strings.Fields(`heal_powernode EnemyDamage NameChange TeamChange flag_taken flag_pickup flag_dropped
	multikill_1 spree_1 frag self_frag team_frag critical_frag tdm_frag first_blood ObjectiveScore dom_score dom_teamscore
	flag_returned flag_returned_timeout flag_captured flag_cap flag_cap_final flag_cap_assist flag_cap_1st_touch
	ball_cap_final ball_thrown_final ball_score_assist ball_tossed ball_carried enemy_core_destroyed
	red_powernode_constructed red_powernode_destroyed red_powercore_destroyed
	blue_powernode_constructed blue_powernode_destroyed blue_powercore_destroyed
	Objective_Completed ObjectiveCompleted_Trophy AS_BeginRound AS_attackers_win AS_defenders_win`)

func (k *checks) word(line int, word string) {
	if slices.Contains(knownWords, word) {
		return
	}
	if stem := strings.TrimRight(word, "0123456789"); stem != word && (stem == "multikill_" || stem == "spree_") {
		return
	}
	if looksGarbled(word, knownWords) {
		k.note(oddWord, line, line, fmt.Sprintf("%.40q looks garbled", word))
	}
}

func (k *checks) class(line int, class string) {
	odd, seen := k.oddClasses[class]
	if !seen && len(k.oddClasses) < maxWeapons+maxPickups {
		if k.oddClasses == nil {
			k.oddClasses = make(map[string]bool, 32)
		}
		odd = !weapons.Known(class) && looksGarbled(strings.ToLower(class), weapons.Classes)
		k.oddClasses[class] = odd
	}
	if odd {
		k.note(oddWord, line, line, fmt.Sprintf("%.40q looks garbled", class))
	}
}

// looksGarbled is for a word that is not among the known ones.
func looksGarbled(word string, known []string) bool {
	return strings.ContainsAny(word, "!\"#$%&'*,;<=>?@[\\]^`{|}~") || slices.ContainsFunc(known, func(k string) bool { return resembles(word, k) })
}

// resembles reports whether a word is the start of a known one, or differs from it in few letters.
func resembles(word, known string) bool {
	if len(word) != len(known) {
		return strings.HasPrefix(known, word)
	}
	differ := 0
	for i := range len(word) {
		if word[i] != known[i] {
			differ++
		}
	}
	return differ <= 1+len(word)/10
}

// isRare takes the lines that break a habit of the game, and how often it held.
func isRare(odd []logtext.Damage, held int) bool {
	return len(odd) <= maxOddities && held >= 4*len(odd)
}

// all returns the damage in the order of the lines.
func (k *checks) all() []logtext.Damage {
	all := slices.Clone(k.damage)
	addIfRare := func(odd []logtext.Damage, held int) {
		for _, d := range odd {
			// What follows a damaged line is often odd because of it.
			explained := slices.ContainsFunc(k.damage, func(sure logtext.Damage) bool { return sure.From <= d.To && sure.To >= d.From-1 })
			if isRare(odd, held) && !explained && !k.corrected {
				all = append(all, d)
			}
		}
	}
	addIfRare(k.oddities[missingLine], k.kept)
	if !k.botScored {
		addIfRare(k.oddities[extraLine], k.kept)
	}
	addIfRare(k.oddities[oddWord], math.MaxInt)
	addIfRare(k.oddities[unknownPlayer], math.MaxInt)
	for _, award := range k.awards {
		addIfRare(award.odd, award.usual)
	}
	slices.SortStableFunc(all, func(a, b logtext.Damage) int { return cmp.Compare(a.From, b.From) })
	return all
}

func (k *checks) lineNumbers() []int {
	var lines []int
	for _, d := range k.all() {
		for line := d.From; line <= d.To && len(lines) < maxNamed; line++ {
			if len(lines) == 0 || line > lines[len(lines)-1] {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// OrderDiffers compares the rebuilt scores with the order of the players on the EG line.
func (m *Match) OrderDiffers() (differs, checked bool) {
	const rounding = 0.1
	if m.end == nil || m.play == nil || m.play.exact {
		return false, false
	}
	var scores []float64
	for _, number := range m.end.Players {
		if c := m.player(number); c != nil {
			scores = append(scores, c.score-c.earlier)
		}
	}
	for i := 1; i < len(scores); i++ {
		differs = differs || scores[i] > scores[i-1]+rounding
	}
	return differs, len(scores) > 1
}

// Damage lists the first hundred places where the log is damaged.
func (m *Match) Damage() []logtext.Damage {
	all := m.checks.all()
	return all[:min(len(all), maxNamed)]
}

// Mended notes damage that was put right before its lines were applied.
func (m *Match) Mended(d logtext.Damage) {
	if k := &m.checks; k.lastLine == 0 || d.From < k.lastLine {
		k.found(d.From, d.To, d.Cause)
	}
}

// WrongPoints lists the lines whose points are not those of their reason, where that is rare enough to be damage.
func (m *Match) WrongPoints() (lines []int) {
	for _, award := range &m.checks.awards {
		if isRare(award.odd, award.usual) && !m.checks.corrected {
			for _, d := range award.odd {
				lines = append(lines, d.From)
			}
		}
	}
	return lines
}
