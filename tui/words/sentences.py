"""What a timer will do, as a sentence. A verb with none here is shown as it would be typed."""

from collections.abc import Collection
from string import Formatter

from rules.model.messages import N_

# For one character, and for several. A key may add an argument that must be there.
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
}


def template_for(verb: str, arguments: Collection[str], *, several: bool) -> tuple[str, set[str]] | None:
    """Return the sentence for a verb with these arguments, and those that it tells; or None."""
    keys = [*(f"{verb} {argument}" for argument in arguments), verb]
    forms = next((_SENTENCES[key] for key in keys if key in _SENTENCES), None)
    if not forms:
        return None
    template = forms[-1 if several else 0]
    told = {name for _, name, _, _ in Formatter().parse(template) if name}
    return (template, told) if told <= {"who", *arguments} else None  # a verb's variant has other arguments
