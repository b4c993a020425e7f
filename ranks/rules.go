package ranks

import "go.etcd.io/bbolt"

// Rules are the admin's settings for ranks. They are kept in the file.
type Rules struct {
	RankMinGames int     `json:"rank_min_games"` // games before a player is ranked
	InitialSkill float64 `json:"initial_skill"`  // the skill of a player with no game
}

// DefaultRules are those of a database that was never given any.
func DefaultRules() Rules { return Rules{RankMinGames: 10, InitialSkill: 10} }

func (r Rules) gamesNeeded(games int) int { return max(r.RankMinGames-games, 1-games, 0) }

func (r Rules) validate() error {
	var c checker
	c.within("games before a rank", -maxCount, maxCount, float64(r.RankMinGames))
	c.within("initial skill", -maxScore, maxScore, r.InitialSkill)
	return c.err
}

func readRules(tx *bbolt.Tx) (rules Rules, stored bool, err error) {
	value := tx.Bucket(metaBucket).Get(rulesKey)
	if value == nil {
		return DefaultRules(), false, nil
	}
	d := unseal(rulesKey, value)
	rules = Rules{RankMinGames: int(d.int()), InitialSkill: d.number()}
	return rules, true, d.err
}

func writeRules(tx *bbolt.Tx, rules Rules) error {
	var e encoder
	e.int(int64(rules.RankMinGames))
	e.number(rules.InitialSkill)
	return tx.Bucket(metaBucket).Put(rulesKey, e.sealed(rulesKey))
}
