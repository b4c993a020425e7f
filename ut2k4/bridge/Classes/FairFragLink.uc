// FairFragLink is one connection to fairfrag: it reports the server's state and carries out orders.
// On any error it destroys itself, and the mutator makes a new one.
class FairFragLink extends TcpLink;

const PROTOCOL = "1";
const REVISION = "2";
const REPORT_SECONDS = 4.0;   // scores and names may be this old; all else is reported at once
const SILENCE_SECONDS = 20.0;
const CONNECT_SECONDS = 5.0;
const MAX_UNANSWERED = 50;    // keeps the send queue short if fairfrag stops reading
const MAX_LINE = 2048;
const HEX = "0123456789ABCDEF";

var MutFairFrag Mut;
var string Tab, LineEnd;
var string Received;
var string Commands;          // " teams ranks ... ", from fairfrag; empty until its WELCOME
var string ChatWords;         // likewise the words that need no "!" in chat; empty while it wants no chat
var int ToPort;
var bool bGreeted, bWasConnected;
var float SinceHeard, SinceReport;
var int Unanswered;
var int Synced, LastFingerprint;
var bool bMustReport;

function Start(MutFairFrag NewMut, string Host, int NewPort)
{
	local IpAddr Address;

	Mut = NewMut;
	ToPort = NewPort;
	Tab = Chr(9);
	LineEnd = Chr(10);
	LinkMode = MODE_Text;
	ReceiveMode = RMODE_Event;
	if (StringToIpAddr(Host, Address))
		Resolved(Address);
	else
		Resolve(Host);
}

event Resolved(IpAddr Address)
{
	Address.Port = ToPort;
	if (BindPort() == 0 || !Open(Address))
		Disconnect();
}

event ResolveFailed()
{
	Log("cannot find the address of" @ Mut.Host, 'FairFrag');
	Mut.RetryIn = 60;
	Disconnect();
}

function Disconnect()
{
	if (bDeleteMe)
		return;
	if (IsConnected())
		Close();
	Destroy();
}

event Opened()
{
	if (!bGreeted)
		SendText("HELLO" $ Tab $ PROTOCOL $ Tab $ Escape(Mut.Secret) $ Tab $ REVISION $ LineEnd);
	bGreeted = true;
}

event Closed()
{
	Destroy();
}

event Destroyed()
{
	if (Mut != None && Mut.Link == self)
		Mut.Link = None;
	Super.Destroyed();
}

event Tick(float DeltaTime)
{
	local int Current;
	local bool bConnected;

	SinceHeard += DeltaTime;
	SinceReport += DeltaTime;
	// Build 3374 is reported to raise neither Opened nor Closed.
	bConnected = IsConnected();
	if (bConnected)
	{
		bWasConnected = true;
		Opened();
	}
	// A refused connection raises no event on any build, so it has to time out.
	if ((bWasConnected && !bConnected) || SinceHeard > SILENCE_SECONDS || (Commands == "" && SinceHeard > CONNECT_SECONDS))
	{
		Disconnect();
		return;
	}
	if (Commands == "" || Unanswered >= MAX_UNANSWERED)
		return;
	Current = Fingerprint();
	if (bMustReport || Current != LastFingerprint || SinceReport >= REPORT_SECONDS)
	{
		LastFingerprint = Current;
		Report();
	}
}

// Nothing tells a mutator of a login or a team change, so each tick compares this number with the last.
function int Fingerprint()
{
	local Controller C;
	local int Sum;
	local bool bBeforeStart;

	bBeforeStart = Mut.Match.IsBeforeStart();
	Sum = int(Mut.Game.bGameEnded) * 8 + int(bBeforeStart) * 4 + int(Mut.Match.bCanSwitch) * 2 + int(Mut.Match.bBetweenRounds);
	for (C = Level.ControllerList; C != None; C = C.nextController)
	{
		if (!Mut.IsListed(C))
			continue;
		Sum = Sum * 31 + C.PlayerReplicationInfo.PlayerID * 16 + (Mut.Match.TeamOf(C) + 1) * 4;
		Sum += int(C.PlayerReplicationInfo.bOnlySpectator) * 2 + int(Mut.CanMove(C, bBeforeStart));
		Sum = Sum * 31 + Mut.Switches.AnswerOf(C) * 2 + int(Mut.Switches.IsSwitching(C));
	}
	return Sum;
}

function string Phase()
{
	if (Mut.Game.bGameEnded)
		return "ended";
	if (Mut.Match.IsBeforeStart())
		return "waiting";
	return "playing";
}

function Report()
{
	local Controller C;
	local FairFragMatch Match;
	local string Flags;

	Match = Mut.Match;
	if (Match.HasTwoSides())
		Flags = "T" $ Eval(Mut.Game.bPlayersVsBots, "V", "") $ Eval(TeamGame(Mut.Game).bPlayersBalanceTeams, "", "S");
	Flags $= Eval(Match.bBetweenRounds, "R", "") $ Eval(Match.bCanSwitch, "W", "");
	SendText("STATE" $ Tab $ Synced $ Tab $ Phase() $ Tab $ Escape(string(Level.Outer.Name)) $ Tab
		$ Escape(string(Mut.Game.Class)) $ Tab $ Flags $ Tab $ int(Match.TeamScore(0)) $ Tab $ int(Match.TeamScore(1)) $ Tab
		$ int(Match.Played) $ Tab $ Match.TimeLimit $ Tab $ Match.TimeLeft $ Tab $ Mut.Game.GoalScore $ LineEnd);
	for (C = Level.ControllerList; C != None; C = C.nextController)
		if (Mut.IsListed(C))
			SendText(PlayerLine(C));
	SendText("END" $ LineEnd);
	Unanswered++;
	SinceReport = 0;
	bMustReport = false;
}

function string PlayerLine(Controller C)
{
	local PlayerReplicationInfo PRI;
	local string Flags, Identifier, Key, GlobalID;

	PRI = C.PlayerReplicationInfo;
	Flags = Eval(PRI.bOnlySpectator, "S", "") $ Eval(PRI.bAdmin, "A", "");
	Flags $= Eval(Mut.CanMove(C, Mut.Match.IsBeforeStart()), "M", "") $ Eval(PRI.HasFlag != None, "F", "");
	Flags $= Eval(Vehicle(C.Pawn) != None, "V", "") $ Eval(Mut.Switches.IsSwitching(C), "W", "") $ Eval(Mut.Switches.HasSwitched(C), "H", "");
	if (Bot(C) != None)
		Flags $= "B";
	else if (NetConnection(PlayerController(C).Player) != None)
	{
		GlobalID = PlayerController(C).GetPlayerIDHash();
		if (Mut.Game.GameStats != None)
			Identifier = Mut.Game.GameStats.GetStatsIdentifier(C);
		// The stats user name and password follow the key, and stay here.
		Key = Left(Identifier, 32);
	}
	return "P" $ Tab $ PRI.PlayerID $ Tab $ Mut.Match.TeamOf(C) $ Tab $ Flags $ Tab $ int(PRI.Score) $ Tab $ Mut.DifficultyOf(C) $ Tab
		$ Escape(Key) $ Tab $ Escape(GlobalID) $ Tab $ Escape(PRI.PlayerName) $ Tab $ Mut.Switches.AnswerOf(C) $ LineEnd;
}

// StartsWithOneOf ignores letter case, and any punctuation around the first word.
function bool StartsWithOneOf(string Words, string Text)
{
	Text = Mut.WithoutPunctuation(Text);
	Text = Mut.WithoutPunctuation(Left(Text, InStr(Text $ " ", " ")));
	return Text != "" && InStr(Words, " " $ Locs(Text) $ " ") >= 0;
}

// ForwardCommand sends a mutate command to fairfrag if it is one of fairfrag's, and returns whether it was.
function bool ForwardCommand(string Text, PlayerController Sender)
{
	if (!StartsWithOneOf(Commands, Text))
		return false;
	SendCommand(Text, Sender, false);
	return true;
}

// ForwardChat sends a line of chat to fairfrag only if it is a command. All other chat stays on the server.
function ForwardChat(string Text, PlayerController Sender)
{
	if (ChatWords != "" && (StartsWithOneOf(ChatWords, Text) || (Left(Text, 1) == "!" && StartsWithOneOf(Commands, Text))))
		SendCommand(Text, Sender, true);
}

function SendCommand(string Text, PlayerController Sender, bool bChat)
{
	if (Unanswered >= MAX_UNANSWERED / 2)
		return;
	SendText("MUTATE" $ Tab $ Sender.PlayerReplicationInfo.PlayerID $ Tab $ int(Sender.PlayerReplicationInfo.bAdmin)
		$ Tab $ Escape(Left(Text, 64)) $ Tab $ int(bChat) $ LineEnd);
	Unanswered++;
}

event ReceivedText(string Text)
{
	local string Line;
	local int At;

	Received $= Text;
	At = InStr(Received, LineEnd);
	while (At >= 0 && !bDeleteMe)
	{
		Line = Left(Received, At);
		Received = Mid(Received, At + 1);
		HandleLine(Line);
		At = InStr(Received, LineEnd);
	}
	if (Len(Received) > MAX_LINE)
		Disconnect();
}

function HandleLine(string Line)
{
	local string Order, First, Second;

	Order = NextField(Line);
	First = NextField(Line);
	Second = NextField(Line);
	if (Order == "WELCOME")
	{
		Commands = " " $ Unescape(First) $ " ";
		bMustReport = true;
	}
	else if (Order == "DENIED")
	{
		Log("fairfrag refused the link:" @ Unescape(First), 'FairFrag');
		Mut.RetryIn = 60;
		Disconnect();
	}
	if (Commands == "")
		return;

	SinceHeard = 0;
	if (Order == "OK")
		Unanswered = Max(0, Unanswered - 1);
	else if (Order == "SYNC")
	{
		Synced = int(First);
		bMustReport = true;
	}
	else if (Order == "TELL")
		Mut.Tell(FindHuman(First), Unescape(Second));
	else if (Order == "SHOW")
		Mut.Show(FindHuman(First), Unescape(Second));
	else if (Order == "CHAT")
		ChatWords = " " $ Unescape(First) $ " ";
	else if (Order == "ASK")
		Mut.Switches.Ask(FindHuman(First), int(Second), Unescape(NextField(Line)));
	else if (Order == "SWITCH")
		Mut.Switches.Schedule(FindHuman(First), int(Second));
	else if (Order == "CANCEL")
		Mut.Switches.Cancel(FindHuman(First));
	else if (Order == "TRAVEL")
		Mut.TravelTo(Unescape(First), Unescape(Second));
	else if (Order == "MOVE")
		Mut.MovePlayer(Mut.Find(int(First)), int(Second));
	else if (Order == "HOLD")
		Mut.HoldFor = float(First);
	else if (Order == "OWNBOTS")
		Mut.Bots.TakeCharge();
	else if (Order == "FREEBOTS")
		Mut.Bots.Release();
	else if (Order == "ADDBOT")
		Mut.Bots.AddBot(int(First), int(Second));
	else if (Order == "SETBOT")
		Mut.Bots.SetBot(Bot(Mut.Find(int(First))), int(Second));
	else if (Order == "DROPBOT")
		Mut.Bots.DropBot(Bot(Mut.Find(int(First))));
}

function PlayerController FindHuman(string ID)
{
	return PlayerController(Mut.Find(int(ID)));
}

function string NextField(out string Line)
{
	local string Field;
	local int At;

	At = InStr(Line $ Tab, Tab);
	Field = Left(Line, At);
	Line = Mid(Line, At + 1);
	return Field;
}

// The protocol is printable ASCII. Any other character, and the per cent sign, is % and four hex digits.
function string Escape(string Text)
{
	local string Result;
	local int i, Code, Shift;

	for (i = 0; i < Len(Text); i++)
	{
		Code = Asc(Mid(Text, i, 1));
		if (Code >= 32 && Code < 127 && Code != 37)
		{
			Result $= Chr(Code);
			continue;
		}
		Result $= "%";
		for (Shift = 12; Shift >= 0; Shift -= 4)
			Result $= Mid(HEX, (Code >> Shift) & 15, 1);
	}
	return Result;
}

function string Unescape(string Text)
{
	local string Result;
	local int At, i, Code;

	At = InStr(Text, "%");
	while (At >= 0)
	{
		Code = 0;
		for (i = 1; i <= 4; i++)
			Code = Code * 16 + InStr(HEX, Mid(Text, At + i, 1));
		Result $= Left(Text, At) $ Chr(Code);
		Text = Mid(Text, At + 5);
		At = InStr(Text, "%");
	}
	return Result $ Text;
}
