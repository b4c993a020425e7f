// FairFragChat hears what players say. It passes every line on unchanged.
class FairFragChat extends BroadcastHandler;

var MutFairFrag Mut;

// RegisterBroadcastHandler is not used, because it also changes a class default, which outlasts the map.
function Install(MutFairFrag NewMut)
{
	local BroadcastHandler Last;

	Mut = NewMut;
	Last = Level.Game.BroadcastHandler;
	while (Last != None && Last.NextBroadcastHandler != None)
		Last = Last.NextBroadcastHandler;
	if (Last != None)
		Last.NextBroadcastHandler = self;
}

// This runs once for each receiver, and the speaker is always one of them.
function BroadcastText(PlayerReplicationInfo SenderPRI, PlayerController Receiver, coerce string Msg, optional name Type)
{
	Super.BroadcastText(SenderPRI, Receiver, Msg, Type);
	if (Mut != None && (Type == 'Say' || Type == 'TeamSay') && Receiver != None && Receiver.PlayerReplicationInfo == SenderPRI)
		Mut.HearChat(Receiver, Msg);
}
