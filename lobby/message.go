package lobby

import (
	"bytes"
	"encoding/json"

	"github.com/fairfrag/fairfrag/balancer"
)

// Message is something the lobby tells a player. docs/lobby.md describes each.
type Message interface{ kind() string }

// Encode returns a message as a JSON object with its "type".
func Encode(m Message) ([]byte, error) {
	var b bytes.Buffer
	b.WriteString(`{"type":"` + m.kind() + `"`)
	brace := b.Len()
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false) // escaping could make relayed data six times as long
	if err := enc.Encode(m); err != nil {
		return nil, err
	}
	b.Bytes()[brace] = ',' // replaces the object's "{"; no message is empty
	return b.Bytes()[:b.Len()-1], nil
}

// Person is a player as others see them.
type Person struct {
	ID      PlayerID `json:"id"`
	Name    string   `json:"name"`
	Rank    int      `json:"rank,omitempty"`    // zero while unranked
	Claimed bool     `json:"claimed,omitempty"` // has proved in the game who they are
	Away    bool     `json:"away,omitempty"`    // not connected
	// GameName is the name in the game of a player who has claimed their rank.
	GameName string `json:"game_name,omitempty"`
}

// Welcome answers a hello. The token signs the player in again later.
type Welcome struct {
	Person
	Token string `json:"token"`
}

// Self reports a change of the player's own name or rank.
type Self Person

// Roster lists who is in a match, in order of arrival.
type Roster struct {
	Match      MatchID    `json:"match"`
	Method     Method     `json:"method"`
	Controller PlayerID   `json:"controller"` // empty where nobody controls the match
	Players    []Person   `json:"players"`
	Min        int        `json:"min,omitempty"`
	Max        int        `json:"max,omitempty"`
	StartsIn   *float64   `json:"starts_in_s,omitempty"` // while the countdown runs
	Unready    []PlayerID `json:"unready,omitempty"`     // those who have yet to answer a ready check
	Votes      []Vote     `json:"votes,omitempty"`
	Choice                // what leads the vote or, once there is a server, what is played
}

// Vote is one player's choice.
type Vote struct {
	Player PlayerID `json:"player"`
	Choice
}

// Offered lists the game types and maps of all servers.
type Offered struct {
	Games Games `json:"games"`
}

// ReadyCheck asks a player whether they are ready.
type ReadyCheck struct {
	ExpiresIn float64 `json:"expires_in_s"`
}

// RollCall checks that a ready player's connection is still alive. The client answers it without asking the player.
type RollCall ReadyCheck

// Progress gives the state of a match that has its teams.
type Progress struct {
	Match     MatchID    `json:"match"`
	Stage     Stage      `json:"stage"`
	Text      string     `json:"message"`
	Open      int        `json:"open,omitempty"`    // seats that a substitute can take
	Left      []Person   `json:"left,omitempty"`    // those who have left and have not been replaced
	Arrived   []PlayerID `json:"arrived,omitempty"` // those who are on the server
	Result    *Outcome   `json:"result,omitempty"`
	Rematch   []PlayerID `json:"rematch,omitempty"` // those who want one
	RematchIn *float64   `json:"rematch_in_s,omitempty"`
}

// Outcome is how a match ended.
type Outcome struct {
	ID     string        `json:"id"`               // the stored match's ID, which is in the URL of its page
	Scores *[2]float64   `json:"scores,omitempty"` // red, blue; nil for a game without teams
	Winner balancer.Team `json:"winner"`
}

// Requeued says that a random match has lost too many players, and that the rest are searching again.
type Requeued struct {
	Match MatchID `json:"match"`
	Text  string  `json:"message"`
}

// CalledOff says that a friend or private match has failed its ready check, and waits for its controller again.
type CalledOff Requeued

// Suggestion is a friend's match that is gathering, or a match with open seats.
type Suggestion struct {
	Match  MatchID `json:"match"`
	Method Method  `json:"method"`
	Name   string  `json:"name"` // of its first player
	Size   int     `json:"size,omitempty"`
	Open   int     `json:"open,omitempty"`
	Choice
}

// Suggested is a player's whole list of suggestions.
type Suggested struct {
	Matches []Suggestion `json:"matches"`
}

// Offer is a match that a player can enter.
type Offer struct {
	Match      MatchID  `json:"match"`
	Controller PlayerID `json:"controller"`
	Name       string   `json:"name"` // the controller's
}

// Available is a lurker's whole list, oldest match first.
type Available struct {
	Method  Method  `json:"method"`
	Matches []Offer `json:"matches"`
}

// Invited tells a player that they are invited to a private match.
type Invited Offer

// Uninvited tells a player that an invitation no longer holds.
type Uninvited struct {
	Match MatchID `json:"match"`
}

// Invitees shows the controller of a private match who is invited, and the key that lets anyone else in.
type Invitees struct {
	Match   MatchID  `json:"match"`
	Players []Person `json:"players"`
	Key     string   `json:"key"`
}

// Booted tells a player that the controller has removed them from the match.
type Booted struct {
	Match MatchID `json:"match"`
}

// Started gives the teams, red first. It is sent again when the teams or the link change.
type Started struct {
	Match      MatchID     `json:"match"`
	Teams      [2][]Person `json:"teams"`
	JoinURL    string      `json:"join_url"`
	Server     string      `json:"server,omitempty"`
	BattleTier int         `json:"battle_tier,omitempty"` // of a tank battle
	Mode       string      `json:"mode,omitempty"`        // of a tank battle
}

// Relayed carries data from one player of a started match to another.
type Relayed struct {
	From PlayerID        `json:"from"`
	Data json.RawMessage `json:"data"`
}

// Waiting says what a player is waiting for.
type Waiting struct {
	For  string `json:"for"` // players, countdown, ready, start, match, invitation, platoon, battle or server
	Text string `json:"message"`
}

// Left says that a player is out of their match or queue, and why.
type Left struct {
	Reason string `json:"reason"` // cancelled, closed, timed_out, not_ready or no_show
	Text   string `json:"message"`
}

// Presence says that a friend, or someone in the same match, has connected or dropped, or that a friend has a new name.
type Presence struct {
	Player PlayerID `json:"player"`
	Name   string   `json:"name"`
	Away   bool     `json:"away"`
}

// Friends is a player's friends and their open requests.
type Friends struct {
	Friends  []Person `json:"friends"`
	Incoming []Person `json:"incoming"`
	Outgoing []Person `json:"outgoing"`
	// Together are the friends whom the player has asked to be on one team with, and TogetherBy those who have asked the player.
	Together   []PlayerID `json:"together,omitempty"`
	TogetherBy []PlayerID `json:"together_by,omitempty"`
}

// ClaimCode is what to type in the game to claim a rank.
type ClaimCode struct {
	Code      string  `json:"code"`
	ExpiresIn float64 `json:"expires_in_s"`
}

// Census counts the lobby's players and servers.
type Census struct {
	Online      int    `json:"online"`
	Searching   int    `json:"searching"` // for a random match
	Servers     int    `json:"servers"`
	FreeServers int    `json:"free_servers"`
	NoLink      string `json:"no_link,omitempty"` // why no match can get a link, if so
}

func (Welcome) kind() string    { return "welcome" }
func (Self) kind() string       { return "self" }
func (Roster) kind() string     { return "roster" }
func (Available) kind() string  { return "available" }
func (Invited) kind() string    { return "invited" }
func (Uninvited) kind() string  { return "uninvited" }
func (Invitees) kind() string   { return "invitees" }
func (Booted) kind() string     { return "booted" }
func (Started) kind() string    { return "started" }
func (Relayed) kind() string    { return "relay" }
func (Waiting) kind() string    { return "waiting" }
func (Left) kind() string       { return "left" }
func (Presence) kind() string   { return "presence" }
func (Friends) kind() string    { return "friends" }
func (ClaimCode) kind() string  { return "claim_code" }
func (Offered) kind() string    { return "games" }
func (ReadyCheck) kind() string { return "ready_check" }
func (RollCall) kind() string   { return "roll_call" }
func (Progress) kind() string   { return "progress" }
func (Requeued) kind() string   { return "requeued" }
func (Suggested) kind() string  { return "suggested" }
func (CalledOff) kind() string  { return "called_off" }
func (Census) kind() string     { return "census" }
