"""The dozen keys that a game is mostly played with, by what a GM wants to do."""

from collections.abc import Iterator

from msgspec import Struct

from rules.model.messages import N_
from rules.model.pack import Pack
from tui.drawing.lines import Line, cells, pad, paragraph
from tui.drawing.recipes import usual_trait
from tui.drawing.sheet import Item
from tui.drawing.view import View
from tui.keys import BY_ID, keys_of
from tui.settings import Settings
from tui.words.catalogue import _
from tui.words.phrases import tr


class Use(Struct, frozen=True):
    """Its example is what to type after the key, or else what `happens`."""

    purpose: str
    typed: str = ""
    happens: str = ""


USES = {
    "add": Use(N_("add characters"), N_("Guard x4")),
    "import": Use(N_("read your notes"), N_("evening.md")),
    "encounter": Use(N_("prepare or end a scene"), N_("p Cellar")),
    "turn": Use(N_("step the turn"), happens=N_("all that is running goes on")),
    "roll": Use(N_("roll"), N_("r {trait}")),
    "action": Use(N_("start a long action"), N_("p {trait} 15 3")),
    "hazard": Use(N_("hurt every turn"), N_("f small")),
    "condition": Use(N_("give a condition"), N_("stunned 2")),
    "time": Use(N_("wait or rest"), N_("w 10 min")),
    "clock": Use(N_("make a clock"), N_("Alarm 6")),
    "tick": Use(N_("fill a clock"), N_("2")),
    "track": Use(N_("spend or mark a track"), N_("t coins 5")),
    "spotlight": Use(N_("go to whoever acts next"), happens=N_("after the last, the turn steps")),
    "attack": Use(N_("attack"), N_("guard 2")),
    "use": Use(N_("use an ability"), happens=N_("lists them; 1 picks the first")),
    "damage": Use(N_("deal damage"), N_("2d6")),
    "undo": Use(N_("undo"), happens=N_("any step, however old")),
    "log": Use(N_("see the whole log"), happens=N_("there, e corrects a step")),
    "command": Use(N_("find or type a command"), N_("torch")),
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
    """Their ids, under each heading."""
    groups = _WITHOUT_HEALTH if not pack.health else _STANDARD if pack.extras else _WITH_HEALTH
    offered = {each.id for each in keys_of(pack)}
    return {heading: [id for id in ids.split() if id in offered] for heading, ids in (groups | _LOST).items()}


def example_of(view: View, id: str) -> str:
    return tr(USES[id].typed, trait=usual_trait(view)) if USES[id].typed else ""


def first_keys_section(settings: Settings, view: View, width: int) -> Iterator[Item]:
    groups = first_keys(view.pack)
    widest = max(cells(_(USES[id].purpose)) for ids in groups.values() for id in ids)
    for heading, ids in groups.items():
        yield Item([(_(heading), "title")])
        for id in (each for each in ids if settings.key(BY_ID[each])):
            key, typed = settings.label(BY_ID[id]), example_of(view, id)
            example = (f"{key} {typed} {_('Enter')}", "accent") if typed else (_(USES[id].happens), "dim")
            lead: Line = [(f" {key:>7}  ", "key"), (pad(_(USES[id].purpose), widest + 2), "")]
            if widest + 12 + cells(example[0]) <= width:
                yield Item([*lead, example])
            else:
                yield from map(Item, (lead, *paragraph(*example, width, (" " * 12, ""))))
    yield Item([])
    hint = _(
        "A key acts on the character under the cursor. Press / to search, or ↓ for every key and command."
    )
    yield from map(Item, (*paragraph(hint, "dim", width), []))
