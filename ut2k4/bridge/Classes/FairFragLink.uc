// FairFragLink is one connection to fairfrag: it reports the server's state and passes orders on.
// On any trouble it destroys itself, and the mutator makes a new one.
class FairFragLink extends TcpLink;

const PROTOCOL = "1";
const REPORT_SECONDS = 4.0;   // scores and names may be this old; all else is reported at once
const SILENCE_SECONDS = 20.0;
const CONNECT_SECONDS = 5.0;
const MAX_UNANSWERED = 50;    // keeps the send queue short if fairfrag stops reading
const MAX_LINE = 2048;
const HEX = "0123456789ABCDEF";

var MutFairFrag Mut;
var string Tab, LineEnd;
var string Unread;
var string Commands;          // " teams ranks ... ", from fairfrag; empty until it welcomes us
var float Silence, SinceReport;
var int Unanswered;
var int Synced, Reported;
var bool bMustReport;

function Start(MutFairFrag NewMut, int ToPort)
{
	local IpAddr Address;

	Mut = NewMut;
	Tab = Chr(9);
	LineEnd = Chr(10);
	LinkMode = MODE_Text;
	ReceiveMode = RMODE_Event;
	StringToIpAddr("127.0.0.1", Address);
	Address.Port = ToPort;
	if (BindPort() == 0 || !Open(Address))
		Quit();
}

function Quit()
{
	if (bDeleteMe)
		return;
	if (IsConnected())
		Close();
	Destroy();
}

event Opened()
{
	SendText("HELLO" $ Tab $ PROTOCOL $ Tab $ Escape(Mut.Secret) $ LineEnd);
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

	Silence += DeltaTime;
	SinceReport += DeltaTime;
	// A refused connection raises no event, so it is given up by the clock.
	if (Silence > SILENCE_SECONDS || (Commands == "" && Silence > CONNECT_SECONDS))
	{
		Quit();
		return;
	}
	if (Commands == "" || Unanswered >= MAX_UNANSWERED)
		return;
	Current = Fingerprint();
	if (bMustReport || Current != Reported || SinceReport >= REPORT_SECONDS)
	{
		Reported = Current;
		Report();
	}
}

// Nothing tells a mutator of a login or a team change, so each tick compares this number with the last.
function int Fingerprint()
{
	local Controller C;
	local int Sum;
	local bool bBeforeStart;

	bBeforeStart = Mut.IsBeforeStart();
	Sum = int(Mut.Game.bGameEnded) * 2 + int(bBeforeStart);
	for (C = Level.ControllerList; C != None; C = C.nextController)
	{
		if (!Mut.IsListed(C))
			continue;
		Sum = Sum * 31 + C.PlayerReplicationInfo.PlayerID * 16 + (TeamOf(C) + 1) * 4;
		Sum += int(C.PlayerReplicationInfo.bOnlySpectator) * 2 + int(Mut.CanMove(C, bBeforeStart));
	}
	return Sum;
}

function string Phase()
{
	if (Mut.Game.bGameEnded)
		return "ended";
	if (Mut.IsBeforeStart())
		return "waiting";
	return "playing";
}

function int TeamOf(Controller C)
{
	if (!Mut.Game.bTeamGame || C.PlayerReplicationInfo.Team == None || C.PlayerReplicationInfo.bOnlySpectator)
		return -1;
	return C.PlayerReplicationInfo.Team.TeamIndex;
}

function Report()
{
	local Controller C;
	local TeamGame TG;
	local string Flags, Scores;

	Scores = "0" $ Tab $ "0";
	TG = TeamGame(Mut.Game);
	if (Mut.HasTwoSides() && TG.Teams[0] != None && TG.Teams[1] != None)
	{
		Flags = "T" $ Eval(TG.bPlayersVsBots, "V", "") $ Eval(TG.bPlayersBalanceTeams, "", "S");
		Scores = int(TG.Teams[0].Score) $ Tab $ int(TG.Teams[1].Score);
	}
	SendText("STATE" $ Tab $ Synced $ Tab $ Phase() $ Tab $ Escape(string(Level.Outer.Name)) $ Tab
		$ Escape(string(Mut.Game.Class)) $ Tab $ Flags $ Tab $ Scores $ LineEnd);
	for (C = Level.ControllerList; C != None; C = C.nextController)
		if (Mut.IsListed(C))
			SendText(Describe(C));
	SendText("END" $ LineEnd);
	Unanswered++;
	SinceReport = 0;
	bMustReport = false;
}

function string Describe(Controller C)
{
	local PlayerReplicationInfo PRI;
	local string Flags, Identifier, Key, GlobalID;
	local int Difficulty;

	PRI = C.PlayerReplicationInfo;
	Flags = Eval(PRI.bOnlySpectator, "S", "") $ Eval(PRI.bAdmin, "A", "");
	Flags $= Eval(Mut.CanMove(C, Mut.IsBeforeStart()), "M", "") $ Eval(PRI.HasFlag != None, "F", "");
	if (Bot(C) != None)
	{
		Flags $= "B";
		Difficulty = int(Bot(C).Skill + 0.5);
	}
	else if (NetConnection(PlayerController(C).Player) != None)
	{
		GlobalID = PlayerController(C).GetPlayerIDHash();
		if (Mut.Game.GameStats != None)
			Identifier = Mut.Game.GameStats.GetStatsIdentifier(C);
		// The stats user name and password follow the key, and stay here.
		Key = Left(Identifier, 32);
	}
	return "P" $ Tab $ PRI.PlayerID $ Tab $ TeamOf(C) $ Tab $ Flags $ Tab $ int(PRI.Score) $ Tab $ Difficulty $ Tab
		$ Escape(Key) $ Tab $ Escape(GlobalID) $ Tab $ Escape(PRI.PlayerName) $ LineEnd;
}

// Offer sends a mutate command to fairfrag if it is one of fairfrag's, and says whether it was.
function bool Offer(string Text, PlayerController Sender)
{
	local string Word;

	Word = Left(Text, InStr(Text $ " ", " "));
	if (Word == "" || InStr(Commands, " " $ Locs(Word) $ " ") < 0)
		return false;
	if (Unanswered < MAX_UNANSWERED / 2)
	{
		SendText("MUTATE" $ Tab $ Sender.PlayerReplicationInfo.PlayerID $ Tab $ int(Sender.PlayerReplicationInfo.bAdmin)
			$ Tab $ Escape(Left(Text, 64)) $ LineEnd);
		Unanswered++;
	}
	return true;
}

event ReceivedText(string Text)
{
	local string Line;
	local int At;

	Unread $= Text;
	At = InStr(Unread, LineEnd);
	while (At >= 0 && !bDeleteMe)
	{
		Line = Left(Unread, At);
		Unread = Mid(Unread, At + 1);
		Obey(Line);
		At = InStr(Unread, LineEnd);
	}
	if (Len(Unread) > MAX_LINE)
		Quit();
}

function Obey(string Line)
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
		Quit();
	}
	if (Commands == "")
		return;

	Silence = 0;
	if (Order == "OK")
		Unanswered = Max(0, Unanswered - 1);
	else if (Order == "SYNC")
	{
		Synced = int(First);
		bMustReport = true;
	}
	else if (Order == "TELL")
		Mut.Tell(int(First), Unescape(Second));
	else if (Order == "MOVE")
		Mut.MovePlayer(Mut.Find(int(First)), int(Second));
	else if (Order == "HOLD")
		Mut.HoldFor = float(First);
	else if (Order == "OWNBOTS")
		Mut.Bots.TakeCharge();
	else if (Order == "ADDBOT")
		Mut.Bots.AddBot(int(First), int(Second));
	else if (Order == "SETBOT")
		Mut.Bots.SetBot(Bot(Mut.Find(int(First))), int(Second));
	else if (Order == "DROPBOT")
		Mut.Bots.DropBot(Bot(Mut.Find(int(First))));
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

// The wire is printable ASCII. Any other character, and the per cent sign, is % and four hex digits.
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
