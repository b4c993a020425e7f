// MutFairFrag lets fairfrag see who plays, talk to them, change their teams and place bots. It runs on the server only.
// Without fairfrag it does nothing but add to the stats log.
class MutFairFrag extends Mutator
	config(FairFrag);

const RETRY_SECONDS = 3.0;
const MAX_HOLD_SECONDS = 15.0;
const SETTLE_SECONDS = 1.0;
const SHOW_SECONDS = 6.0;
const PUNCTUATION = "!.? ";

var config string Host;
var config int Port;
var config string Secret;

var DeathMatch Game;
var FairFragLink Link;
var FairFragBots Bots;
var FairFragMatch Match;
var FairFragSwitches Switches;
var FairFragLog Scores;
var array<byte> HasPlayed;  // by PlayerID: 1 from a player's first spawn until they spectate
var float RetryIn;
var float HoldFor;          // how much longer fairfrag wants the start held
var float HeldSoFar;

// Init runs on the first tick, when the other mutators have made their warm-ups and broadcast handlers.
function Init()
{
	local FairFragChat Chat;

	Game = DeathMatch(Level.Game);
	Match = Spawn(class'FairFragMatch');
	Match.Init(Game);
	Bots = Spawn(class'FairFragBots');
	Bots.Game = Game;
	Switches = Spawn(class'FairFragSwitches');
	Switches.Mut = self;
	Switches.Match = Match;
	Scores = Spawn(class'FairFragLog',, 'EndGame');
	Scores.Mut = self;
	Scores.Match = Match;
	Chat = Spawn(class'FairFragChat');
	Chat.Install(self);
	if (Secret == "")
		Log("System/FairFrag.ini has no Secret, or cannot be read: run fairfrag bridge", 'FairFrag');
}

event Tick(float DeltaTime)
{
	local bool bBeforeStart;

	if (DeathMatch(Level.Game) == None)
		return;
	if (Game == None)
		Init();
	bBeforeStart = Match.IsBeforeStart();
	Match.Update(DeltaTime, bBeforeStart);
	UpdateHasPlayed(bBeforeStart);
	Switches.Update();
	Scores.Update(bBeforeStart);

	if (Link == None)
	{
		HoldFor = 0;
		Bots.Release();
		RetryIn -= DeltaTime;
		if (RetryIn <= 0)
			Connect();
		return;
	}
	Bots.KeepHeadCount(0);
	HoldStart(DeltaTime);
}

function Connect()
{
	local int UsePort;

	RetryIn = RETRY_SECONDS;
	if (Secret == "" || Level.NextURL != "")
		return;
	// Servers that share a System folder share FairFrag.ini, so each names its port in its URL.
	UsePort = int(GetUrlOption("FairFragPort"));
	if (UsePort == 0)
		UsePort = Port;
	Link = Spawn(class'FairFragLink');
	if (Link != None)
		Link.Start(self, Host, UsePort);
}

// The game's bWaitingPlayer cannot be used for this, because it is set again between the rounds of Onslaught and Assault.
function UpdateHasPlayed(bool bBeforeStart)
{
	local Controller C;

	for (C = Level.ControllerList; C != None; C = C.nextController)
	{
		if (!IsHuman(C))
			continue;
		if (bBeforeStart || C.PlayerReplicationInfo.bOnlySpectator)
			SetHasPlayed(C, 0);
		else if (C.Pawn != None)
			SetHasPlayed(C, 1);
	}
}

// A player can spawn and die between two ticks.
// UpdateHasPlayed is still needed, because a mutator before this one may not pass the call on.
function ModifyPlayer(Pawn Other)
{
	if (Other.Controller != None && IsHuman(Other.Controller))
		SetHasPlayed(Other.Controller, 1);
	Super.ModifyPlayer(Other);
}

function SetHasPlayed(Controller C, byte Played)
{
	local int ID;

	ID = C.PlayerReplicationInfo.PlayerID;
	if (ID >= HasPlayed.Length)
		HasPlayed.Length = ID + 1;
	HasPlayed[ID] = Played;
}

// WebAdmin and the demo recorder are PlayerControllers too, but have no connection or are no players.
function bool IsHuman(Controller C)
{
	return C.bIsPlayer && C.PlayerReplicationInfo != None && PlayerController(C) != None
		&& PlayerController(C).Player != None && DemoRecSpectator(C) == None;
}

function bool IsListed(Controller C)
{
	return IsHuman(C) || (Bot(C) != None && C.bIsPlayer && C.PlayerReplicationInfo != None);
}

function int DifficultyOf(Controller C)
{
	if (Bot(C) == None)
		return 0;
	return int(Bot(C).Skill + 0.5);
}

// IsBeforeStart is too slow to ask for each player on each tick, so callers pass it in.
function bool CanMove(Controller C, bool bBeforeStart)
{
	local int ID;

	if (!IsHuman(C) || C.PlayerReplicationInfo.Team == None || C.PlayerReplicationInfo.bOnlySpectator || Game.bGameEnded)
		return false;
	if (bBeforeStart)
		return true;
	ID = C.PlayerReplicationInfo.PlayerID;
	return C.Pawn == None && (ID >= HasPlayed.Length || HasPlayed[ID] == 0);
}

function Controller Find(int ID)
{
	local Controller C;

	for (C = Level.ControllerList; C != None; C = C.nextController)
		if (IsListed(C) && C.PlayerReplicationInfo.PlayerID == ID)
			return C;
	return None;
}

// The game's ChangeTeam would ignore the requested team whenever the teams differ in size.
// Onslaught's StartCore can stay: its FindPlayerStart skips a node of the other team.
function PutOnTeam(Controller C, int TeamIndex)
{
	C.PlayerReplicationInfo.Team.RemoveFromTeam(C);
	TeamGame(Game).Teams[TeamIndex].AddToTeam(C);
	C.StartSpot = None;
	Game.GameEvent("TeamChange", string(TeamIndex), C.PlayerReplicationInfo);
}

// MovePlayer is for those who have not played yet. FairFragSwitches moves the others.
function MovePlayer(Controller C, int TeamIndex)
{
	if (C == None || !Match.HasTwoSides() || TeamIndex < 0 || TeamIndex > 1 || Match.TeamOf(C) == TeamIndex
		|| !CanMove(C, Match.IsBeforeStart()))
		return;
	PutOnTeam(C, TeamIndex);
	// Only in a warm-up, whose scores are wiped, does anyone who can be moved have a pawn.
	if (C.Pawn != None)
		C.Pawn.PlayerChangedTeam();
	// A client that learns of a pawn before it learns of its new team dresses it in the old colour.
	HoldFor = FMax(HoldFor, SETTLE_SECONDS);
	HoldStart(0);
}

// The game counts down once a second; setting the count back keeps it from reaching zero.
function HoldStart(float DeltaTime)
{
	if (HoldFor <= 0 || HeldSoFar >= MAX_HOLD_SECONDS || !Game.IsInState('PendingMatch'))
		return;
	HoldFor -= DeltaTime;
	if (!Game.bStartedCountDown || Game.CountDown <= 0)
		return;
	Game.CountDown = Max(Game.CountDown, 3);
	HeldSoFar += DeltaTime;
}

function Tell(PlayerController PC, string Text)
{
	if (PC != None)
		PC.ClientMessage(Text);
}

// Show also puts the line in the middle of the screen, as PlayerController.ServerSay does with an admin's "#".
function Show(PlayerController PC, string Text)
{
	if (PC == None)
		return;
	Tell(PC, Text);
	PC.ClearProgressMessages();
	PC.SetProgressTime(SHOW_SECONDS);
	PC.SetProgressMessage(0, Text, class'Canvas'.static.MakeColor(255, 255, 0));
}

function string WithoutPunctuation(string Text)
{
	while (Text != "" && InStr(PUNCTUATION, Left(Text, 1)) >= 0)
		Text = Mid(Text, 1);
	while (Text != "" && InStr(PUNCTUATION, Right(Text, 1)) >= 0)
		Text = Left(Text, Len(Text) - 1);
	return Text;
}

function HearChat(PlayerController Sender, string Text)
{
	if (!IsHuman(Sender))
		return;
	while (Left(Text, 1) == " ")
		Text = Mid(Text, 1);
	Switches.RecordAnswer(Sender, Text, Left(Text, 1) == "!");
	if (Link != None)
		Link.ForwardChat(Text, Sender);
}

function Mutate(string MutateString, PlayerController Sender)
{
	local bool bOurs;

	if (Game != None && Sender != None && IsHuman(Sender))
	{
		Switches.RecordAnswer(Sender, MutateString, true);
		bOurs = Link != None && Link.ForwardCommand(MutateString, Sender);
	}
	// Other mutators answer "help" too.
	if (!bOurs || MutateString ~= "help")
		Super.Mutate(MutateString, Sender);
}

// A URL that names only these two keeps the server's other options, its mutators among them.
function TravelTo(string GameClass, string MapName)
{
	if (InStr(GameClass $ MapName, "?") >= 0 || InStr(GameClass $ MapName, "#") >= 0
		|| class<GameInfo>(DynamicLoadObject(GameClass, class'Class', true)) == None
		|| DynamicLoadObject(MapName $ ".LevelSummary", class'LevelSummary', true) == None)
		Log("this server cannot play" @ GameClass @ "on" @ MapName, 'FairFrag');
	else
		Level.ServerTravel(MapName $ "?Game=" $ GameClass, false);
}

// DeathMatch.BecomeSpectator replaces the player with a bot before any tick can lower MinPlayers, so that bot is refused here.
function bool CheckReplacement(Actor Other, out byte bSuperRelevant)
{
	if (Bot(Other) == None || Bots == None || !Bots.bInCharge || Bots.bAdding)
		return true;
	// Otherwise Controller.Destroyed would log out a bot that was never counted.
	Bot(Other).bIsPlayer = false;
	return false;
}

// This runs just before the game would replace the leaver with a bot of its own choice.
function NotifyLogout(Controller Exiting)
{
	if (Game != None && Exiting.PlayerReplicationInfo != None)
	{
		Scores.WriteLeft(Exiting);
		// A leaving human is already off NumPlayers; a leaving bot is still in NumBots.
		Bots.KeepHeadCount(-int(Bot(Exiting) != None));
	}
	Super.NotifyLogout(Exiting);
}

function ServerTraveling(string URL, bool bItems)
{
	if (Link != None)
		Link.Disconnect();
	if (Game != None)
	{
		Bots.Release();
		Scores.WriteEnd();
	}
	Super.ServerTraveling(URL, bItems);
}

defaultproperties
{
	Host="127.0.0.1"
	Port=7790
	GroupName="FairFrag"
	FriendlyName="fairfrag"
	Description="Fair teams, fitted bots and ranks, decided by the fairfrag program beside this server."
	bAlwaysTick=True
}
