package ranks

import (
	"fmt"
	"time"

	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// Warm loads the players and their ranks, so that the first answer in the game is as quick as the rest.
func (s *Reader) Warm() error {
	_, err := s.Top(1)
	return err
}

// Overview returns the numbers of players and matches, and the lists of game types, servers and seasons.
func (s *Reader) Overview() (Overview, error) {
	return query(s, func(v *standings.View) (Overview, error) { return v.Overview(), nil })
}

// Period parses the name of a period, such as "week", "2026-12" or that of a season; see [model.ParseSpan].
func (s *Reader) Period(name string, now time.Time) (Span, error) {
	return model.ParseSpan(name, now, s.settings.Load().Seasons)
}

// Periods returns at most limit periods of one kind, from the one that holds now back to that of the first match.
func (s *Reader) Periods(kind SpanKind, now time.Time, limit int) ([]Span, error) {
	return query(s, func(v *standings.View) ([]Span, error) { return v.Periods(kind, now, limit), nil })
}

// Board returns part of a leaderboard. It is empty for a game type or server that has no match.
func (s *Reader) Board(q BoardQuery) (Board, error) {
	if q.Sort < ByRank || q.Sort > BySkill {
		return Board{}, fmt.Errorf("leaderboard in order %d: %w", q.Sort, ErrNotFound)
	}
	return query(s, func(v *standings.View) (Board, error) {
		return v.Board(Scope{GameType: q.GameType, Server: q.Server, Span: q.Span}).Page(q), nil
	})
}

// Winners returns the first three of each finished period that had a match. It has to compute a leaderboard for each.
func (s *Reader) Winners(q WinnersQuery) (WinnersList, error) {
	return query(s, func(v *standings.View) (WinnersList, error) { return v.Winners(q), nil })
}

// Top returns the n best ranked players, or all of them if n is zero or less.
func (s *Reader) Top(n int) ([]Row, error) {
	board, err := s.Board(BoardQuery{Page: Page{Limit: n}})
	return board.Rows, err
}

// Player returns a profile. If id was merged into another, the profile is that one's and has its ID.
// Someone who is hidden or has no game gives ErrNotFound.
func (s *Reader) Player(id PlayerID) (Profile, error) {
	return aboutPlayer(s, id, func(v *standings.View, p *standings.Player) (Profile, error) {
		return standings.Profiles{View: v}.Profile(p), nil
	})
}

// Lookup returns the standing of each of who, with ratings for a match of gameType that starts now.
func (s *Reader) Lookup(who []Who, gameType string, now time.Time) ([]Standing, error) {
	return query(s, func(v *standings.View) ([]Standing, error) {
		found := make([]Standing, len(who))
		for i, w := range who {
			found[i] = standings.Finder{View: v}.Lookup(w, gameType, now)
		}
		return found, nil
	})
}

// Model returns the rating model, as fitted to the stored matches. The caller must not change it.
func (s *Reader) Model() (*rating.Model, error) {
	return query(s, func(v *standings.View) (*rating.Model, error) { return v.Model(), nil })
}

// Matches returns part of the list of matches. A player who is hidden or has no game gives ErrNotFound.
func (s *Reader) Matches(q MatchQuery) (MatchList, error) {
	return query(s, func(v *standings.View) (MatchList, error) { return v.Matches(q) })
}

// Match returns one match, or ErrNotFound. If a better reading has changed its ID, the former ID finds it too.
func (s *Reader) Match(id MatchID) (Match, error) {
	return query(s, func(v *standings.View) (Match, error) {
		number, found := v.FindMatch(id)
		if !found {
			return Match{}, noMatch(id)
		}
		return v.Details(v.Match(number)), nil
	})
}

func noMatch(id MatchID) error { return fmt.Errorf("match %v: %w", id, ErrNotFound) }

// Latest returns the scoreboards of the n newest matches, or of all if n is zero or less.
func (s *Reader) Latest(n int) ([]Scoreboard, error) {
	return query(s, func(v *standings.View) ([]Scoreboard, error) {
		boards := []Scoreboard{}
		for _, number := range v.Latest(n) {
			boards = append(boards, v.Scoreboard(v.Match(number)))
		}
		return boards, nil
	})
}

// Each visits every result that is not void, in time order, with the player behind each entry (zero for a bot).
// Results hold players' keys, so they must not be published. No transaction is open during a visit.
func (s *Reader) Each(visit func(r Result, players []PlayerID) error) error {
	const perTransaction = 256
	for from := (storage.MatchKey{}); ; {
		var players [][]PlayerID
		results, err := query(s, func(v *standings.View) (results []*Result, _ error) {
			numbers := v.Since(from)
			for _, number := range numbers[:min(len(numbers), perTransaction)] {
				m := v.Match(number)
				ids := make([]PlayerID, len(m.Participants))
				for i, participant := range m.Participants {
					if p := v.PlayerAt(participant.Player); p != nil {
						ids[i] = p.ID
					}
				}
				results, players = append(results, v.Result(m)), append(players, ids)
			}
			return results, nil
		})
		if err != nil || len(results) == 0 {
			return err
		}
		for i, r := range results {
			if err := visit(*r, players[i]); err != nil {
				return err
			}
		}
		from = storage.KeyOf(results[len(results)-1]).Next()
	}
}

// SearchClans returns part of the ranking of the clans whose tag or name contains text, ignoring case, accents and spaces.
// An empty text finds all. Clans without a rank follow the others, most games first.
func (s *Reader) SearchClans(text string, page Page) (ClanList, error) {
	return query(s, func(v *standings.View) (ClanList, error) { return v.Clans(text, page), nil })
}

// Clan returns a clan with a page of its members, or ErrNotFound. Letter case and brackets in tag make no difference.
func (s *Reader) Clan(tag string, members Page) (Clan, error) {
	return query(s, func(v *standings.View) (Clan, error) { return v.Clan(tag, members) })
}

// ClanTag returns the tag in a name such as [SWS]Ann, -=PBG=-Bob or Cy{xo}, or "".
func ClanTag(name string) string { return identity.ClanTag(name) }
