// Package model has the data types of the simulator's API. Package sim exports them under the same names.
package model

import (
	"context"
	"net"
)

// Rules are the game settings that the simulator follows. Each zero value is the game's default.
type Rules struct {
	MinPlayers     int  // the game adds bots up to this number of players
	MaxPlayers     int  // 32 by default, unlike the game's 16
	GameDifficulty int  // of bots, from 0 to 7
	TimeLimit      int  // minutes, of a match or of a round
	NetWait        int  // seconds from the first player's arrival to the countdown
	FreeSwitching  bool // bPlayersBalanceTeams=False: players may join the larger team
	UnevenBots     bool // bBalanceTeams=False: bots stay on the larger team
	FriendlyFire   bool
	VsBots         bool // all humans play against a team of bots
	// Warmup is the length in seconds of UTComp's warm-up. With 0 there is none.
	Warmup int
	// UTComp loads UTComp 1.8, which has its own points for flags. A warm-up without it is that of version 1.7.
	UTComp      bool
	AutoBalance bool // 3SPN's AutoBalanceTeams, in TAM and Freon
}

// Logs says where and how stats logs are written.
type Logs struct {
	LogDir   string // must exist; empty switches stats logging off
	OLStats  bool   // use the OLStats logger instead of the stock one
	UTF8     bool   // write UTF-8 instead of Latin-1
	CRLF     bool   // end lines as Windows does
	KeepTmp  bool   // a closed log keeps its .tmp name
	Buffered bool   // an open log grows in blocks, which end in the middle of a line
}

// Quirks are ways in which real servers' WebAdmin differs from that of a stock English build 3369 on Windows.
type Quirks struct {
	IgnoresPost  bool // the fields of a POST have no effect, as is reported of the 64-bit Linux build
	ConsoleLines int  // the length of the console log, UTServerAdminSpectator.ReceivedMsgMax less one; 31 by default
	Translated   bool // every localized string is in German
}

// Bridge loads fairfrag's mutator into the server.
//
// The mutator carries out orders as they arrive, but its timeouts run on the server's clock.
// Advance the server by a few seconds at a time, and let fairfrag reply in between.
type Bridge struct {
	Dial   func(context.Context) (net.Conn, error) // connects to fairfrag; nil leaves the mutator out
	Secret string                                  // the mutator does not connect without one
	// FirstRelease selects revision 1 of the mutator, which switches nobody in mid-match, reads no chat and logs nothing.
	FirstRelease bool
	// NoLinkEvents imitates what is reported of build 3374: a TcpLink gets no Opened or Closed event.
	NoLinkEvents bool
}

// WebFault is a way for WebAdmin to fail.
type WebFault int

// The faults.
const (
	Healthy WebFault = iota
	Hang             // accepts requests and does not reply, until the fault changes
	Refuse           // closes each connection at once
	CutOff           // acts on a request, and closes the connection before the page is complete
	Denied           // the account has lost its rights
)
