package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ranks"
)

func newPlayersCommand(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "players",
		Short: "Find, merge, hide, void and rate players",
		Long:  "Find, merge, hide, void and rate players. Give a player by name or, where several share one, by the ID that `players find` prints.",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	add := func(use, short string, access control.Access, do func(control.Ranking, []string) (string, error)) *cobra.Command {
		args := strings.Count(use, " ")
		sub := &cobra.Command{
			Use:   use,
			Short: short,
			Args:  needArgs(args, args, "give it as `fairfrag players "+use+"`, with each player by name or ID"),
			RunE:  g.runOnRanking(access, do),
		}
		cmd.AddCommand(sub)
		return sub
	}
	var force bool
	merge := func(ranking control.Ranking, args []string) (string, error) {
		return mergePlayers(ranking, args, force)
	}
	add("find PLAYER", "List everyone of a name, or else of a part of one, with their IDs", control.Read, findPlayers)
	add("list", "List who is hidden, merged, void or rated by hand, and who is probably one person on two keys", control.Read, listPlayers)
	add("merge FROM INTO", "Count FROM's games, past and future, as INTO's: for a new key after a reinstall", control.Change, merge).
		Flags().BoolVar(&force, "force", false, "merge even two who have played at the same time")
	add("unmerge PLAYER", "Undo one merge, by the ID that was merged away, or all merges into a player", control.Change, unmergePlayer)
	add("hide PLAYER", "Take a player off the ranks and pages; their skill still makes teams", control.Change, forPlayer(hidePlayer))
	add("show PLAYER", "Undo hide", control.Change, forPlayer(showPlayer))
	add("void PLAYER", "Hide a cheater, and let their matches move nobody's rating", control.Change, forPlayer(voidPlayer))
	add("unvoid PLAYER", "Undo void", control.Change, forPlayer(unvoidPlayer))
	add("rate PLAYER N", "Start a player from the rating N, where 1000 is typical; 0 undoes it", control.Change, ratePlayer)
	return cmd
}

func findPlayers(ranking control.Ranking, args []string) (string, error) {
	found, _, err := candidates(ranking, args[0])
	return describePlayers(found), err
}

func listPlayers(ranking control.Ranking, _ []string) (string, error) {
	players, err := ranking.Review()
	return cmp.Or(describePlayers(players), "Nobody is hidden, merged, void or rated by hand, and nobody seems to have two keys."), err
}

func mergePlayers(ranking control.Ranking, args []string, force bool) (string, error) {
	from, err := onePlayer(ranking, args[0])
	if err != nil {
		return "", err
	}
	into, err := onePlayer(ranking, args[1])
	if err != nil {
		return "", err
	}
	if from.ID == into.ID {
		return "", fmt.Errorf("%q and %q are already one player", args[0], args[1])
	}
	if together, err := ranking.Together(from.ID, into.ID); err != nil {
		return "", err
	} else if together > 0 && !force {
		return "", fmt.Errorf("%s and %s have played at the same time (matches together: %d), so they seem to be two people; --force merges them anyway", label(from), label(into), together)
	}
	return fmt.Sprintf("Merged %s into %s. To undo it: fairfrag players unmerge %s", label(from), label(into), from.ID), ranking.Merge(from.ID, into.ID)
}

func unmergePlayer(ranking control.Ranking, args []string) (string, error) {
	player, err := onePlayer(ranking, args[0])
	if err != nil {
		return "", err
	}
	if len(player.Merged) == 0 {
		return "", fmt.Errorf("nobody has been merged into %s", label(player))
	}
	id := player.ID
	if given, err := ranks.ParsePlayerID(args[0]); err == nil { // a merged ID finds the player that it went into
		id = given
	}
	freed, err := ranking.Unmerge(id)
	return fmt.Sprintf("Separated %s from %s.", joinIDs(freed), label(player)), err
}

// forPlayer looks up the player that the only argument names, and calls do with them.
func forPlayer(do func(control.Ranking, ranks.Candidate) (string, error)) func(control.Ranking, []string) (string, error) {
	return func(ranking control.Ranking, args []string) (string, error) {
		player, err := onePlayer(ranking, args[0])
		if err != nil {
			return "", err
		}
		return do(ranking, player)
	}
}

func hidePlayer(ranking control.Ranking, p ranks.Candidate) (string, error) {
	return fmt.Sprintf("Hid %s. To undo it: fairfrag players show %s", label(p), p.ID), ranking.Hide(p.ID)
}

func showPlayer(ranking control.Ranking, p ranks.Candidate) (string, error) {
	if p.Void {
		return "", fmt.Errorf("%s is void, and so stays hidden: undo that first with `fairfrag players unvoid %s`", label(p), p.ID)
	}
	return label(p) + " is shown.", ranking.Show(p.ID)
}

func voidPlayer(ranking control.Ranking, p ranks.Candidate) (string, error) {
	message := fmt.Sprintf("Voided %s, who is now hidden, and whose matches move nobody's rating. To undo it: fairfrag players unvoid %s", label(p), p.ID)
	return message, ranking.VoidPlayer(p.ID, true)
}

func unvoidPlayer(ranking control.Ranking, p ranks.Candidate) (string, error) {
	if !p.Void {
		return "", fmt.Errorf("%s is not void", label(p))
	}
	return fmt.Sprintf("The matches of %s count for ratings again.", label(p)), ranking.VoidPlayer(p.ID, false)
}

func ratePlayer(ranking control.Ranking, args []string) (string, error) {
	rating, err := strconv.ParseFloat(args[1], 64)
	if err != nil {
		return "", fmt.Errorf("%q is not a rating: give a number such as 1400, where 1000 is typical, or 0 to undo", args[1])
	}
	p, err := onePlayer(ranking, args[0])
	if err != nil {
		return "", err
	}
	if err := ranking.Rate(p.ID, rating); err != nil || rating == 0 {
		return label(p) + " starts as any newcomer does.", err
	}
	if p, err = onePlayer(ranking, p.ID.String()); err != nil {
		return "", err
	}
	message := fmt.Sprintf("%s starts from %s", label(p), formatNumber(rating))
	if p.Games > 0 {
		message += fmt.Sprintf(", and their games so far make that %.0f", p.Rating)
	}
	return fmt.Sprintf("%s. To undo it: fairfrag players rate %s 0", message, p.ID), nil
}

// candidates returns the players with that name or ID. If there are none, it returns those whose names contain it,
// since clan tags are hard to type.
func candidates(ranking control.Ranking, nameOrID string) (found []ranks.Candidate, exact bool, err error) {
	if found, err = ranking.Find(nameOrID); err != nil || len(found) > 0 {
		return found, true, err
	}
	if nameOrID != "" {
		found, err = search(ranking, nameOrID)
	}
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("no player has the name or ID %q: `fairfrag ranks --all` lists the names, and `fairfrag players list` the hidden ones", nameOrID)
	}
	return found, false, err
}

// search finds the names that contain part. The leaderboard leaves out hidden players, whom an admin must find too.
func search(ranking control.Ranking, part string) (found []ranks.Candidate, err error) {
	board, err := ranking.Board(ranks.BoardQuery{Search: part, Page: ranks.Page{Limit: ranks.MaxFound}})
	if err != nil {
		return nil, err
	}
	for _, row := range board.Rows {
		found = append(found, ranks.Candidate{Row: row})
	}
	listed, err := ranking.Review()
	for _, p := range listed {
		if p.Hidden && strings.Contains(strings.ToLower(p.Name), strings.ToLower(part)) {
			found = append(found, p)
		}
	}
	return found, err
}

func onePlayer(ranking control.Ranking, nameOrID string) (ranks.Candidate, error) {
	const suggested = 10
	found, exact, err := candidates(ranking, nameOrID)
	switch {
	case err != nil:
		return ranks.Candidate{}, err
	case !exact:
		return ranks.Candidate{}, fmt.Errorf("nobody is called %q: give a whole name or an ID, such as\n%s", nameOrID, describePlayers(found[:min(len(found), suggested)]))
	case len(found) > 1:
		return ranks.Candidate{}, fmt.Errorf("%d players are called %q: give one of these IDs instead\n%s", len(found), nameOrID, describePlayers(found))
	}
	return found[0], nil
}

func label(p ranks.Candidate) string { return fmt.Sprintf("%s (%s)", text.Plain(p.Name), p.ID) }

func describePlayers(players []ranks.Candidate) string {
	lines := make([]string, len(players))
	for i, p := range players {
		lines[i] = fmt.Sprintf("%s  %s  games %d, skill %.2f, last played %s", p.ID, text.Plain(p.Name), p.Games, p.Skill, p.LastPlayed.Format(time.DateOnly))
		for _, note := range []struct {
			applies bool
			text    string
		}{
			{p.Rank > 0, fmt.Sprint("rank ", p.Rank)},
			{p.FormerName != "", "once " + text.Plain(p.FormerName)},
			{p.Hidden, "hidden"},
			{p.Void, "void"},
			{p.StartRating != 0, "rated " + formatNumber(p.StartRating) + " by hand"},
			{len(p.Merged) > 0, "includes " + joinIDs(p.Merged)},
			{p.SameAs != 0, fmt.Sprintf("probably %s on a new key: fairfrag players merge %s %[1]s", p.SameAs, p.ID)},
		} {
			if note.applies {
				lines[i] += ", " + note.text
			}
		}
	}
	return strings.Join(lines, "\n")
}

func joinIDs(ids []ranks.PlayerID) string {
	texts := make([]string, len(ids))
	for i, id := range ids {
		texts[i] = id.String()
	}
	return strings.Join(texts, ", ")
}
