// FairFragMatch tracks the phase and the clock of the match. Mods, Onslaught and Assault are accessed by name,
// so that this package compiles without them.
class FairFragMatch extends Info;

const LAST_SECONDS = 120;

var DeathMatch Game;
var Actor Warmup;        // UTComp's warm-up, if it runs; that of 3SPN is a subclass
var bool bAssault, bOnslaught, bClanArena;

// These are as of the latest tick. Times are in real seconds, as the game's own timer counts them.
var float Played;
var int TimeLimit, TimeLeft;
var bool bBetweenRounds;
var bool bCanSwitch;

function Init(DeathMatch NewGame)
{
	local ReplicationInfo Candidate;

	Game = NewGame;
	bAssault = Game.IsA('ASGameInfo');
	bOnslaught = Game.IsA('ONSOnslaughtGame');
	bClanArena = Game.IsA('UTComp_ClanArena');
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

function float TeamScore(int TeamIndex)
{
	if (!HasTwoSides() || TeamGame(Game).Teams[TeamIndex] == None)
		return 0;
	return TeamGame(Game).Teams[TeamIndex].Score;
}

function int TeamOf(Controller C)
{
	if (!Game.bTeamGame || C.PlayerReplicationInfo.Team == None || C.PlayerReplicationInfo.bOnlySpectator)
		return -1;
	return C.PlayerReplicationInfo.Team.TeamIndex;
}

function Update(float DeltaTime, bool bBeforeStart)
{
	local bool bPlaying;

	bPlaying = !bBeforeStart && !Game.bGameEnded;
	if (bBeforeStart)
		Played = 0;
	else if (bPlaying && Level.Pauser == None)
		Played += DeltaTime / Level.TimeDilation;
	ReadClock(bBeforeStart);
	bBetweenRounds = bPlaying && IsRoundOver();
	bCanSwitch = bPlaying && HasTwoSides() && !Game.bPlayersVsBots && !Game.bMustJoinBeforeStart && !IsEndNear();
}

function ReadClock(bool bBeforeStart)
{
	TimeLimit = 60 * Game.TimeLimit;
	TimeLeft = Game.RemainingTime;
	if (bAssault)
	{
		// As in ASGameInfo's MatchInProgress.Timer.
		TimeLimit = int(Game.GameReplicationInfo.GetPropertyText("RoundTimeLimit"));
		TimeLeft += TimeLimit - int(Game.GameReplicationInfo.GetPropertyText("RoundStartTime"));
	}
	if (bBeforeStart)
		TimeLeft = TimeLimit;
	else if (Game.bOverTime)
		TimeLeft = 0;
	TimeLeft = Clamp(TimeLeft, 0, TimeLimit);
}

// Each of these pauses ends with a new pawn for everyone.
function bool IsRoundOver()
{
	if (bAssault || bOnslaught)
		return Game.ResetCountDown > 0;
	if (bClanArena)
		return Warmup != None && bool(Warmup.GetPropertyText("bWaitingOnRestart"));
	// TAM, Freon and ArenaMaster. A game without this property gives an empty text.
	return Game.MaxLives > 0 && bool(Game.GetPropertyText("bEndOfRound"));
}

// In these games the dead stay dead, or frozen, and who is on which team decides the round.
function bool HasLimitedLives()
{
	return Game.MaxLives > 0 || bClanArena;
}

function bool IsEndNear()
{
	if (Game.GoalScore > 0 && 10 * FMax(TeamScore(0), TeamScore(1)) >= 9 * Game.GoalScore)
		return true;
	// Here the clock starts again with each round, and a round of Clan Arena is shorter than LAST_SECONDS.
	if (bClanArena || (bBetweenRounds && (bAssault || bOnslaught)))
		return false;
	return Game.bOverTime || (TimeLimit > 0 && TimeLeft < LAST_SECONDS);
}
