// MutFairFrag lets fairfrag see who plays, move players who have not spawned, and place bots.
// It runs on the server only, and decides nothing: without fairfrag it does nothing at all.
class MutFairFrag extends Mutator
	config(FairFrag);

const RETRY_SECONDS = 3.0;
const MAX_HOLD_SECONDS = 15.0;
const SETTLE_SECONDS = 1.0;

var config int Port;
var config string Secret;

var DeathMatch Game;
var FairFragLink Link;
var FairFragBots Bots;
var Actor Warmup;           // UTComp's warm-up, if it runs
var bool bLookedForWarmup;
var array<byte> HasPlayed;  // by PlayerID: 1 from a player's first spawn until they spectate
var float RetryIn;
var float HoldFor;          // how much longer fairfrag wants the start held
var float HeldSoFar;

event PostBeginPlay()
{
	Super.PostBeginPlay();
	Game = DeathMatch(Level.Game);
	if (Game == None)
		return;
	Bots = Spawn(class'FairFragBots');
	Bots.Game = Game;
	if (Secret == "")
		Log("System/FairFrag.ini has no Secret, or cannot be read: run fairfrag bridge", 'FairFrag');
}

event Tick(float DeltaTime)
{
	if (Game == None)
		return;
	if (!bLookedForWarmup)
		FindWarmup();
	NoteWhoPlays();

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
		Link.Start(self, UsePort);
}

// UTComp is found by name, so that this package compiles without it. The warm-up of 3SPN is a subclass.
function FindWarmup()
{
	local ReplicationInfo Candidate;

	bLookedForWarmup = true;
	foreach DynamicActors(class'ReplicationInfo', Candidate)
		if (Candidate.IsA('UTComp_Warmup'))
			Warmup = Candidate;
}

function bool IsBeforeStart()
{
	if (Game.bWaitingToStartMatch)
		return true;
	return Warmup != None && bool(Warmup.GetPropertyText("bInWarmup"));
}

// Invasion and its mods are TeamGames too, but with everyone on one side.
function bool HasTwoSides()
{
	return TeamGame(Game) != None && !Game.IsA('Invasion');
}

// bWaitingPlayer will not do for this: it comes back between the rounds of Onslaught and Assault.
function NoteWhoPlays()
{
	local Controller C;
	local bool bBeforeStart;

	bBeforeStart = IsBeforeStart();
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

// A player can spawn and die between two ticks. The ticks are still needed, for a mutator before this one may not pass this on.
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

// The game's ChangeTeam would overrule the wish whenever the teams differ in size.
function MovePlayer(Controller C, int TeamIndex)
{
	local PlayerReplicationInfo PRI;
	local ONSPlayerReplicationInfo OnslaughtPRI;

	if (C == None || !HasTwoSides() || TeamIndex < 0 || TeamIndex > 1 || !CanMove(C, IsBeforeStart()))
		return;
	PRI = C.PlayerReplicationInfo;
	if (PRI.Team.TeamIndex == TeamIndex)
		return;

	PRI.Team.RemoveFromTeam(C);
	TeamGame(Game).Teams[TeamIndex].AddToTeam(C);
	C.StartSpot = None;
	OnslaughtPRI = ONSPlayerReplicationInfo(PRI);
	if (OnslaughtPRI != None)
	{
		OnslaughtPRI.StartCore = None;
		OnslaughtPRI.TemporaryStartCore = None;
	}
	Game.GameEvent("TeamChange", string(TeamIndex), PRI);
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

function Tell(int ID, string Text)
{
	local Controller C;

	for (C = Level.ControllerList; C != None; C = C.nextController)
		if (IsHuman(C) && C.PlayerReplicationInfo.PlayerID == ID)
			PlayerController(C).ClientMessage(Text);
}

function Mutate(string MutateString, PlayerController Sender)
{
	local bool bOurs;

	bOurs = Link != None && Sender != None && IsHuman(Sender) && Link.Offer(MutateString, Sender);
	// Other mutators have help to give too.
	if (!bOurs || MutateString ~= "help")
		Super.Mutate(MutateString, Sender);
}

// This runs just before the game would replace the leaver with a bot of its own choice.
function NotifyLogout(Controller Exiting)
{
	// A leaving human is already off NumPlayers; a leaving bot is still in NumBots.
	if (Bots != None && Bot(Exiting) != None)
		Bots.KeepHeadCount(-1);
	else if (Bots != None)
		Bots.KeepHeadCount(0);
	Super.NotifyLogout(Exiting);
}

function ServerTraveling(string URL, bool bItems)
{
	if (Link != None)
		Link.Quit();
	if (Bots != None)
		Bots.Release();
	Super.ServerTraveling(URL, bItems);
}

defaultproperties
{
	Port=7790
	GroupName="FairFrag"
	FriendlyName="fairfrag"
	Description="Fair teams, fitted bots and ranks, decided by the fairfrag program beside this server."
	bAlwaysTick=True
}
