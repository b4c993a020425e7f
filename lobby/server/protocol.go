package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/fairfrag/fairfrag/lobby"
)

// defaultTimeout applies to a random request without timeout_s.
const defaultTimeout = 30 * time.Second

// request is a message from a client. Type decides which of the other fields count.
type request struct {
	Type string `json:"type"`

	Name       string `json:"name"`
	Token      string `json:"token"`
	ReadyCheck bool   `json:"ready_check"`
	Watch      bool   `json:"watch"`

	Min     int     `json:"min"`
	Max     int     `json:"max"`
	Timeout float64 `json:"timeout_s"`
	RankMin int     `json:"rank_min"`
	RankMax int     `json:"rank_max"`

	How        lobby.How        `json:"how"`
	Invite     []lobby.PlayerID `json:"invite"`
	Controller lobby.PlayerID   `json:"controller"`

	Vehicle string      `json:"vehicle"`
	Tier    looseInt    `json:"tier"`
	Class   string      `json:"class"`
	Platoon looseString `json:"platoon"`
	Modes   looseString `json:"modes"`

	Player lobby.PlayerID `json:"player"`
	Match  lobby.MatchID  `json:"match"`
	Key    string         `json:"key"`
	Switch bool           `json:"switch"`

	GameType string `json:"game_type"`
	Map      string `json:"map"`

	To   lobby.PlayerID  `json:"to"`
	Data json.RawMessage `json:"data"`
}

// parseRequest reads one message. It ignores fields that it does not know.
func parseRequest(message []byte) (request, error) {
	r := request{How: lobby.Default, Timeout: defaultTimeout.Seconds()}
	// Relayed data is passed on unchanged, and a browser closes a WebSocket on text that is not UTF-8.
	if !utf8.Valid(message) {
		return r, lobby.Errorf(lobby.BadMessage, "A message must be UTF-8.")
	}
	err := json.Unmarshal(message, &r)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return r, lobby.Errorf(lobby.BadMessage, "The field %s cannot hold this %.40s.", wrong.Field, wrong.Value)
	}
	if err != nil || r.Type == "" {
		return r, lobby.Errorf(lobby.BadMessage, `A message must be a JSON object with a "type".`)
	}
	return r, nil
}

// search returns the fields of a random request.
func (r request) search() lobby.SearchRequest {
	// Bounded first, because a Duration would overflow.
	seconds := max(-1, min(r.Timeout, lobby.MaxTimeout.Seconds()+1))
	return lobby.SearchRequest{Min: r.Min, Max: r.Max, Timeout: time.Duration(seconds * float64(time.Second)), RankMin: r.RankMin, RankMax: r.RankMax}
}

// tank returns the fields of a tank request.
func (r request) tank() lobby.TankRequest {
	return lobby.TankRequest{Vehicle: r.Vehicle, Tier: int(r.Tier), Class: r.Class, Platoon: string(r.Platoon), Modes: string(r.Modes)}
}

// looseString is a field of a tank request. Those follow the columns of a CSV row, so a client may give text, a number,
// or a list of words.
type looseString string

func (c *looseString) UnmarshalJSON(data []byte) error {
	var number json.Number
	var words []string
	switch {
	case json.Unmarshal(data, &number) == nil:
		*c = looseString(number)
	case json.Unmarshal(data, &words) == nil:
		*c = looseString(strings.Join(words, " "))
	default:
		return json.Unmarshal(data, (*string)(c))
	}
	return nil
}

// looseInt is a whole number, which a client may also give as text. Empty text is zero.
type looseInt int

func (t *looseInt) UnmarshalJSON(data []byte) error {
	var c looseString
	if err := c.UnmarshalJSON(data); err != nil {
		return err
	}
	if json.Unmarshal([]byte(cmp.Or(c, "0")), (*int)(t)) != nil {
		return &json.UnmarshalTypeError{Value: "value"} // the decoder adds the field's name
	}
	return nil
}
