package standings

import (
	"cmp"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/model"
)

const (
	historyPoints = 200
	companions    = 8
	recentGames   = 10
	formGames     = 5
)

// Profiles describes the players of a View.
type Profiles struct{ *View }

// ShortProfile returns the part of a listed player's profile that does not need their games to be read.
func (v Profiles) ShortProfile(p *Player) model.Profile {
	c := v.details(p)
	return model.Profile{
		Row: v.Board(model.Scope{}).Row(p), Uncertainty: c.Uncertainty.Float(), Kills: c.Kills, Deaths: c.Deaths,
		Seconds: c.Seconds.Float(), ClockSeconds: c.ClockSeconds.Float(), FormerNames: append([]string{}, p.former...),
	}
}

// Profile returns all that is public of a listed player.
func (v Profiles) Profile(p *Player) model.Profile {
	profile, games := v.ShortProfile(p), v.Games(p)
	profile.ByGameType, profile.ByMap = v.figures(games)
	profile.History = v.history(games)
	if len(profile.History) > 0 {
		profile.FirstPlayed = profile.History[0].Time
	}
	if p.clan != "" {
		if c := v.clanList().byKey[identity.ClanKey(p.clan)]; c != nil && c.listed {
			profile.Clan = c.row.Tag
		}
	}
	profile.Mates, profile.Rivals = v.companions(p, games)
	return profile
}

// A groupSum sums up a player's games of one game type, or on one map. They are added newest first.
type groupSum struct {
	all, recent Totals
	form        string
}

func (s *groupSum) add(g Game) {
	if s.all.add(g); s.all.Games <= recentGames {
		s.recent.add(g)
	}
	if s.all.Games <= formGames {
		s.form = [...]string{Undecided: "-", Won: "W", Lost: "L", Drawn: "D"}[g.Ending] + s.form
	}
}

type groupSums map[string]*groupSum

func (groups groupSums) of(name string) *groupSum {
	s := groups[name]
	if s == nil {
		s = new(groupSum)
		groups[name] = s
	}
	return s
}

func (v Profiles) figures(games Games) (byGameType, byMap []model.Figures) {
	ofGames := make([]*Labels, games.Len()) // A loop of its own lets the processor fetch many of them at once.
	for i := range ofGames {
		ofGames[i] = v.Labels(games.Match(i))
	}
	types, maps := groupSums{}, groupSums{}
	for i, labels := range slices.Backward(ofGames) {
		g := games.At(i)
		types.of(labels.GameType).add(g)
		maps.of(labels.Map).add(g)
	}
	return types.mostPlayedFirst(), maps.mostPlayedFirst()
}

func (groups groupSums) mostPlayedFirst() []model.Figures {
	list := make([]model.Figures, 0, len(groups))
	for name, s := range groups {
		list = append(list, model.Figures{
			Name: name, Games: int(s.all.Games), Wins: int(s.all.Wins), Losses: int(s.all.Losses), Draws: int(s.all.Draws),
			TotalScore: s.all.Score.Float(), Skill: s.all.Skill(), RecentSkill: s.recent.Skill(), Form: s.form,
		})
	}
	slices.SortFunc(list, func(a, b model.Figures) int { return cmp.Or(b.Games-a.Games, cmp.Compare(a.Name, b.Name)) })
	return list
}

// history returns the player's skill and rating after evenly spaced games, including the first and the last.
func (v Profiles) history(games Games) []model.HistoryPoint {
	history := make([]model.HistoryPoint, min(games.Len(), historyPoints))
	var sum Totals
	for i := range history {
		at := i * (games.Len() - 1) / max(len(history)-1, 1)
		for int(sum.Games) <= at {
			sum.add(games.At(int(sum.Games)))
		}
		history[i] = model.HistoryPoint{Time: v.startTime(games.Match(at)), Skill: sum.Skill(), Rating: games.At(at).After.Float()}
	}
	return history
}

// Versus reports whether two participants of m were opponents, and how the match ended for the first against the second.
// In a free-for-all the winner beats everyone, and otherwise the higher score of the two wins.
func (m *Match) Versus(own, other *Participant) (opponents bool, ending Ending) {
	switch {
	case m.TeamGame:
		return own.Team == balancer.NoTeam || own.Team != other.Team, own.Ending
	case own.Ending == Undecided:
		return true, Undecided
	case own.Ending == Won || other.Ending != Won && own.Score > other.Score:
		return true, Won
	case other.Ending == Won || own.Score < other.Score:
		return true, Lost
	default:
		return true, Drawn
	}
}

// meetings counts the games with, or against, one other player. It is small because a busy player meets thousands.
type meetings struct{ games, wins, losses uint16 }

// companions returns the players whom p has most often played with, and against, in their latest games.
func (v Profiles) companions(p *Player, games Games) (mates, rivals []model.Companion) {
	games = games.Latest(model.CompanionGames)
	room := 8 * games.Len()
	with, against := make(map[uint32]meetings, room), make(map[uint32]meetings, room)
	m := new(Match)
	for number := range games.Matches {
		v.ReadMatch(number, m)
		own := m.ParticipantOf(p.Number)
		for j := range m.Participants {
			if other := &m.Participants[j]; other.Counts && other != own {
				side := with
				opponents, ending := m.Versus(own, other)
				if opponents {
					side = against
				}
				t := side[other.Player]
				t.games++
				switch ending {
				case Won:
					t.wins++
				case Lost:
					t.losses++
				}
				side[other.Player] = t
			}
		}
	}
	return v.mostMet(with), v.mostMet(against)
}

func (v Profiles) mostMet(met map[uint32]meetings) []model.Companion {
	top := make([]model.Companion, 0, companions+1)
	for number, t := range met {
		if other := v.PlayerAt(number); (len(top) < companions || int(t.games) >= top[companions-1].Games) && other.Listed() {
			c := model.Companion{ID: other.ID, Name: other.Name, Games: int(t.games), Wins: int(t.wins), Losses: int(t.losses)}
			at, _ := slices.BinarySearchFunc(top, c, func(a, b model.Companion) int { return cmp.Or(b.Games-a.Games, cmp.Compare(a.ID, b.ID)) })
			top = slices.Insert(top, at, c)
			top = top[:min(len(top), companions)]
		}
	}
	return top
}
