package sim

import (
	"cmp"
	"time"
)

// Config is how a server is set up. The zero value is an empty stock server that plays Capture the Flag and logs nothing.
type Config struct {
	Seed  uint64
	Start time.Time // the server's clock at first, in its zone; by default an evening in 2024
	// Now, if set, dates the logs in place of the simulated clock, for a server that runs faster than real time.
	Now  func() time.Time
	Name string
	Port int   // 7777 by default; it only appears in log file names
	Maps []Map // played in turn

	Rules
	Logs
	Quirks
	Bridge Bridge

	// Crowd is how many people tend to be on the server, coming and going by themselves. With 0 only the caller brings any.
	Crowd   int
	People  []Person // whom the crowd is drawn from; by default four times Crowd
	Chatter []string // what the crowd types now and then; "mutate ..." goes to the console, the rest to chat
	Mishaps bool     // now and then a map is voted away, or the server crashes

	Peaceful  bool // nobody fights or scores
	HoldStart bool // a match waits for Server.StartMatch, as if nobody were ready

	AdminPassword string        // WebAdmin's; any user name goes with it
	Latency       time.Duration // how long WebAdmin takes over a request, on the caller's clock
}

// Rules are the game's settings that the simulator follows. Each zero value is the game's default.
type Rules struct {
	MinPlayers     int
	MaxPlayers     int // 32 by default, unlike the game's 16
	GameDifficulty int
	TimeLimit      int  // minutes, of a match or of a round
	NetWait        int  // seconds from the first player to the countdown
	FreeSwitching  bool // bPlayersBalanceTeams=False
	UnevenBots     bool // bBalanceTeams=False
	FriendlyFire   bool
	VsBots         bool
	// Warmup is the length in seconds of UTComp's warm-up. With 0 there is none.
	Warmup int
	// UTComp loads version 1.8, which scores flags in its own way. Without it, a warm-up is that of 1.7.
	UTComp      bool
	AutoBalance bool // 3SPN's AutoBalanceTeams
}

// Logs says where and how stats logs are written.
type Logs struct {
	LogDir   string // must exist; empty switches stats logging off
	OLStats  bool   // instead of the stock logger
	UTF8     bool   // instead of Latin-1
	CRLF     bool
	KeepTmp  bool // a closed log keeps its .tmp name
	Buffered bool // an open log grows in blocks that end mid-line
}

func (c Config) withDefaults() Config {
	if c.Start.IsZero() {
		c.Start = time.Date(2024, time.January, 5, 19, 0, 0, 0, time.UTC)
	}
	if len(c.Maps) == 0 {
		c.Maps = MapsOf(CTF)
	}
	c.Name = cmp.Or(c.Name, "Simulated server")
	c.Port = cmp.Or(c.Port, 7777)
	c.MaxPlayers = cmp.Or(c.MaxPlayers, maxHeads)
	return c
}
