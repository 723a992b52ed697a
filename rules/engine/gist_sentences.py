"""The sentences in which `gist.py` tells a command. A verb with none here is told by its own word."""

from collections.abc import Sequence

from rules.model.messages import N_

CROWDS = {
    "all": N_("all those here"),
    "players": N_("the players"),
    "npcs": N_("the NPCs"),
    "winner": N_("the winner"),
    "losers": N_("the losers"),
    "them": N_("those concerned"),
    "self": N_("whoever uses it"),
}

# For one character, and for several unless `count` tells which. A key may add an argument that must be there.
_SENTENCES = {
    "damage": (N_("{who} takes {amount} damage"), N_("{who} take {amount} damage")),
    "heal": (N_("{who} heals {amount}"), N_("{who} heal {amount}")),
    "fall": (N_("{who} falls {metres} m"), N_("{who} fall {metres} m")),
    "fall feet": (N_("{who} falls {feet} feet"), N_("{who} fall {feet} feet")),
    "tick": (N_("{clock} ticks"),),
    "kill": (N_("{who} dies"), N_("{who} die")),
    "revive": (N_("{who} is up again"), N_("{who} are up again")),
    "hazard": (N_("{who} is caught in {kind}"), N_("{who} are caught in {kind}")),
    "explode": (N_("an explosion hits {who}"),),
    "explode fire": (N_("an explosion hits {who} and leaves a fire ({fire})"),),
    "rescue": (N_("{who} is rescued"), N_("{who} are rescued")),
    "move": (N_("{who} moves: {place}"), N_("{who} move: {place}")),
    "place": (N_("{name} changes"),),
    "hold": (N_("{who} holds their breath"), N_("{who} hold their breath")),
    "choke": (N_("{who} has no air"), N_("{who} have no air")),
    "breathe": (N_("{who} gets air"), N_("{who} get air")),
    "release": (N_("the grip is broken for {who}"),),
    "condition": (N_("{who} gets the condition {name}"), N_("{who} get the condition {name}")),
    "add": (N_("{name} will arrive"),),
    "remove": (N_("{who} leaves"), N_("{who} leave")),
    "flee": (N_("{who} flees"), N_("{who} flee")),
    "stop": (N_("{action} is stopped"),),
    "succeed": (N_("{action} succeeds"),),
    "fail": (N_("{action} fails"),),
    "remind": (N_("remember: {text}"),),
    "clear": (N_("{who} {count:is/are} rid of every condition"),),
    "clear name": (N_("{who} {count:clears/clear} {name}"),),
    "clear amount": (N_("{who} {count:clears/clear} {amount} {name}"),),
    "spend": (N_("{who} {count:spends/spend} {name}"),),
    "spend amount": (N_("{who} {count:spends/spend} {amount} {name}"),),
    "regain": (N_("{who} {count:regains/regain} {name}"),),
    "regain amount": (N_("{who} {count:regains/regain} {amount} {name}"),),
    "mark": (N_("{who} {count:marks/mark} {name}"),),
    "mark amount": (N_("{who} {count:marks/mark} {amount} {name}"),),
    "give": (N_("{who} {count:gets/get} {goods}"),),
    "temp": (N_("{who} {count:gets/get} {amount} temporary hit points"),),
    "set": (N_("the sheet changes for {who}"),),
    "roll": (N_("{who} {count:rolls/roll} {trait}"),),
    "roll amount": (N_("a roll of {amount}"),),
    "attack": (N_("{who} {count:attacks/attack} {targets}"),),
    "use": (N_("{who} {count:uses/use} {name}"),),
    "pause": (N_("{action} is paused"),),
    "resume": (N_("{action} goes on"),),
    "clock": (N_("the clock {name} starts"),),
    "say": (N_("the players are told: {text}"),),
    "log": (N_("the log notes: {text}"),),
    "tick ticks": (N_("{clock} ticks by {ticks}"),),
    "keep": (N_("{who} {count:is/are} kept from scene to scene"),),
    "escape": (N_("{who} {count:tries/try} to break free"),),
    "prolonged": (N_("{who} {count:starts/start} a prolonged action with {trait}"),),
    "extended": (N_("{who} {count:starts/start} an extended action with {trait}"),),
    "race": (N_("a race with {trait} starts for {who}"),),
    "adjust": (N_("{action} changes"),),
    "joint": (N_("{who} {count:rolls/roll} {trait} together"),),
    "initiative": (N_("initiative is set for {who}"),),
    "note": (N_("the notes on {subject} change: {text}"),),
    "rename": (N_("{subject} is renamed {name}"),),
    "todo": (N_("a thread opens: {text}"),),
    "done": (N_("a thread is closed: {thread}"),),
    "rule": (N_("a house rule changes"),),
}


def sentence_for(verb: str, arguments: Sequence[str], *, several: bool) -> str:
    """Return the template for a verb with these arguments, of which the last counts most, or nothing."""
    keys = [*(f"{verb} {argument}" for argument in reversed(arguments)), verb]
    forms = next((_SENTENCES[key] for key in keys if key in _SENTENCES), ("",))
    return forms[-1 if several else 0]
