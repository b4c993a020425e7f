package web

import (
	"encoding/json"
	"strings"
	"testing"
)

// hasField reports whether decoded JSON has a field, given as names joined by dots. In an array, one element must have it.
func hasField(value any, field string) bool {
	name, rest, deeper := strings.Cut(field, ".")
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			if hasField(element, field) {
				return true
			}
		}
	case map[string]any:
		inner, ok := value[name]
		return ok && (!deeper || hasField(inner, rest))
	}
	return false
}

// under puts parent and a dot before each of the space-separated fields.
func under(parent, fields string) string {
	return " " + parent + "." + strings.Join(strings.Fields(fields), " "+parent+".")
}

// Other people's programs rely on these. The list may grow, and nothing may leave it.
func TestReleasedAddressesAndFieldsStay(t *testing.T) {
	f := newFixture(t, smallCommunity, "")
	f.add(war())
	f.Publish(playingView(f.top(4)))
	const (
		row     = "rank games_needed id name games wins total_score skill rating trend last_played"
		figures = "name games wins total_score skill"
		match   = "id server map game_type start seconds team_game team_scores winner played_out humans red_chance best"
		clan    = "rank tag name members games skill rating wins draws losses"
		fair    = "matches close mean_margin decided favourite_won mean_chance"
	)
	player := f.top(1)[0].ID.String()
	for address, fields := range map[string]string{
		"/api/ranks?type=CTF&period=month&show=all&sort=skill&order=asc&page=1&per_page=10": row,
		"/api/ranks?type=all&period=week&show=unranked&sort=trend":                          row,
		"/api/ranks?period=all&q=a": row,
		"/api/players/" + player: row + " losses kills deaths seconds first_played uncertainty former_names clan" +
			under("by_game_type", figures) + under("by_map", figures) + under("mates", "id name games wins") +
			under("rivals", "id name games wins") + under("history", "time skill rating"),
		"/api/matches?type=CTF":         match,
		"/api/matches?player=" + player: match + under("part", "team score won lost rating_change"),
		"/api" + warPath: match + under("timeline", "seconds scores") +
			under("players", "id name team score seconds kills deaths suicides bot hidden counts left rating_before rating_change"),
		"/api/clans":     clan,
		"/api/clans/AAA": clan + under("players", row) + under("versus", "tag name wins draws losses"),
		"/api/fairness?type=CTF": "step" + under("overall", fair) + under("periods", "start "+fair) +
			under("calibration", "from to matches favourite_won mean_chance"),
		"/api/live": "name join_url phase map game_type team_game team_scores red_chance" +
			under("players", "id name team spectator bot difficulty score skill rating rank"),
		"/api/overview": "players ranked matches game_types rank_min_games latest",
	} {
		var answer any
		must(t, json.Unmarshal([]byte(f.get(address)), &answer))
		for field := range strings.FieldsSeq(fields) {
			if !hasField(answer, field) {
				t.Errorf("%s has no %s", address, field)
			}
		}
	}
	if csv := f.get("/ranks.csv"); !strings.HasPrefix(csv, "\ufeffrank,name,games,total_score,skill,rating,wins,trend,games_needed,last_played,id\r\n") {
		t.Errorf("the CSV begins %.100q", csv)
	}
}
