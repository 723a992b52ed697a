"""The dozen keys that a game is mostly played with, by what a GM wants to do."""

from collections.abc import Iterator

from msgspec import Struct

from rules.model.messages import N_
from rules.model.pack import Pack
from tui.drawing.lines import Line, cells, pad, paragraph
from tui.drawing.recipes import usual_trait
from tui.drawing.sheet import SheetLine
from tui.drawing.view import View
from tui.keys import BY_ID, keys_of
from tui.settings import Settings
from tui.words.catalogue import _
from tui.words.phrases import tr


class KeyUse(Struct, frozen=True):
    """What a key is for, with an example: what to type after it, or else what `happens`."""

    purpose: str
    typed: str = ""
    happens: str = ""


USES = {
    "add": KeyUse(N_("add characters"), N_("Guard x4")),
    "import": KeyUse(N_("read your notes"), N_("evening.md")),
    "encounter": KeyUse(N_("prepare or end a scene"), N_("p Cellar")),
    "turn": KeyUse(N_("step the turn"), happens=N_("all that is running goes on")),
    "roll": KeyUse(N_("roll"), N_("r {trait}")),
    "action": KeyUse(N_("start a long action"), N_("p {trait} 15 3")),
    "hazard": KeyUse(N_("hurt every turn"), N_("f small")),
    "condition": KeyUse(N_("give a condition"), N_("stunned 2")),
    "time": KeyUse(N_("wait or rest"), N_("w 10 min")),
    "clock": KeyUse(N_("make a clock"), N_("Alarm 6")),
    "tick": KeyUse(N_("fill a clock"), N_("2")),
    "track": KeyUse(N_("spend or mark a track"), N_("t coins 5")),
    "spotlight": KeyUse(N_("go to whoever acts next"), happens=N_("after the last, the turn steps")),
    "attack": KeyUse(N_("attack"), N_("guard 2")),
    "use": KeyUse(N_("use an ability"), happens=N_("lists them; 1 picks the first")),
    "damage": KeyUse(N_("deal damage"), N_("2d6")),
    "undo": KeyUse(N_("undo"), happens=N_("any step, however old")),
    "log": KeyUse(N_("see the whole log"), happens=N_("there, e corrects a step")),
    "command": KeyUse(N_("find or type a command"), N_("torch")),
}
_SET_UP, _PLAY, _FIGHT = N_("Set the scene"), N_("Play it"), N_("Fight")
_LOST = {N_("Correct, or look up"): "undo log command"}
_STANDARD = {_SET_UP: "add import", _PLAY: "turn roll action hazard", _FIGHT: "spotlight attack damage"}
_WITH_HEALTH = {_SET_UP: "add import", _PLAY: "roll condition time", _FIGHT: "spotlight attack use damage"}
_WITHOUT_HEALTH = {
    _SET_UP: "add import encounter",
    _PLAY: "roll use condition track",
    N_("Raise the pressure"): "clock tick",
}


def first_keys(pack: Pack) -> dict[str, list[str]]:
    """Return the ids of the keys that a game is mostly played with, under each heading."""
    if not pack.health:
        groups = _WITHOUT_HEALTH
    elif pack.extras:
        groups = _STANDARD
    else:
        groups = _WITH_HEALTH
    offered = {key.id for key in keys_of(pack)}
    return {heading: [id for id in ids.split() if id in offered] for heading, ids in (groups | _LOST).items()}


def example_of(view: View, id: str) -> str:
    """Return an example of what to type after a key, or nothing if it takes no text."""
    return tr(USES[id].typed, trait=usual_trait(view)) if USES[id].typed else ""


def first_keys_section(settings: Settings, view: View, width: int) -> Iterator[SheetLine]:
    """Yield the help's opening lines: each of the first keys, with its purpose and an example."""
    groups = first_keys(view.pack)
    widest = max(cells(_(USES[id].purpose)) for ids in groups.values() for id in ids)
    for heading, ids in groups.items():
        yield SheetLine([(_(heading), "title")])
        for id in ids:
            if not settings.key(BY_ID[id]):
                continue
            key, typed = settings.label(BY_ID[id]), example_of(view, id)
            example = (f"{key} {typed} {_('Enter')}", "accent") if typed else (_(USES[id].happens), "dim")
            lead: Line = [(f" {key:>7}  ", "key"), (pad(_(USES[id].purpose), widest + 2), "")]
            if widest + 12 + cells(example[0]) <= width:
                yield SheetLine([*lead, example])
            else:
                yield from map(SheetLine, (lead, *paragraph(*example, width, (" " * 12, ""))))
    yield SheetLine([])
    hint = _(
        "A key acts on the character under the cursor. Press / to search, or ↓ for every key and command."
    )
    yield from map(SheetLine, (*paragraph(hint, "dim", width), []))
