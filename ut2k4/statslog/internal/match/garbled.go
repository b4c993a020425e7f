package match

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/weapons"
)

// knownWords are the score reasons and event names that affect a result.
var knownWords = strings.Fields(`heal_powernode EnemyDamage NameChange TeamChange flag_taken flag_pickup flag_dropped
	multikill_1 spree_1 frag self_frag team_frag critical_frag tdm_frag first_blood ObjectiveScore dom_score dom_teamscore
	flag_returned flag_returned_timeout flag_captured flag_cap flag_cap_final flag_cap_assist flag_cap_1st_touch
	ball_cap_final ball_thrown_final ball_score_assist ball_tossed ball_carried enemy_core_destroyed
	red_powernode_constructed red_powernode_destroyed red_powercore_destroyed
	blue_powernode_constructed blue_powernode_destroyed blue_powercore_destroyed
	Objective_Completed ObjectiveCompleted_Trophy AS_BeginRound AS_attackers_win AS_defenders_win`)

func (k *checker) word(line int, word string) {
	if slices.Contains(knownWords, word) {
		return
	}
	if stem := strings.TrimRight(word, "0123456789"); stem != word && (stem == "multikill_" || stem == "spree_") {
		return
	}
	if looksGarbled(word, knownWords) {
		k.report.suspect(garbledWord, line, line, fmt.Sprintf("%.40q looks garbled", word))
	}
}

func (k *checker) class(line int, class string) {
	garbled, seen := k.garbledClasses[class]
	if !seen && len(k.garbledClasses) < maxWeapons+maxPickups {
		if k.garbledClasses == nil {
			k.garbledClasses = make(map[string]bool, 32)
		}
		garbled = !weapons.Known(class) && looksGarbled(strings.ToLower(class), weapons.Classes)
		k.garbledClasses[class] = garbled
	}
	if garbled {
		k.report.suspect(garbledWord, line, line, fmt.Sprintf("%.40q looks garbled", class))
	}
}

// looksGarbled reports whether an unknown word has punctuation in it, or resembles a known word.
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

func (k *checker) gameEvent(line int, e *event.GameEvent) {
	k.word(line, e.Name)
	numbered := e.Name == "TeamChange" || strings.HasPrefix(e.Name, "flag_") || strings.HasPrefix(e.Name, "AS_")
	if numbered && (e.Detail == "" || strings.ContainsFunc(e.Detail, func(r rune) bool { return r < '0' || r > '9' })) {
		k.report.suspect(garbledWord, line, line, fmt.Sprintf("%s has %.12q where a number should be", e.Name, e.Detail))
	}
}

// endGame repairs a reason that is garbled or cut off, so that the match keeps its winner.
func (k *checker) endGame(line int, e *event.EndGame) {
	if slices.Contains(event.EndReasons, e.Reason) || !looksGarbled(e.Reason, event.EndReasons) {
		return
	}
	k.report.add(line, line, fmt.Sprintf("%.40q is no reason for a match to end", e.Reason))
	if i := slices.IndexFunc(event.EndReasons, func(known string) bool { return resembles(e.Reason, known) }); i >= 0 {
		e.Reason = event.EndReasons[i]
	}
}
