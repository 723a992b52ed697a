"""The keys that the board's last row suggests, the most useful just now first."""

from tui import keys
from tui.drawing.lines import clip
from tui.drawing.view import View
from tui.live.controller import Controller
from tui.settings import Settings
from tui.words.catalogue import _
from tui.words.phrases import title, tr

_QUOTED = 22  # cells
_USUAL = "turn add damage undo action hazard breath roll attack heal mark sheet log quit"
_IN_A_FIGHT = "spotlight attack turn damage undo forecast condition heal weapon roll mark sheet log quit"
_WITHOUT_HEALTH = "turn roll tick clock add undo action condition mark sheet log quit"


def _ids(view: View) -> list[str]:
    offered = {each.id for each in keys.keys_of(view.pack)}
    listed = _WITHOUT_HEALTH if not view.pack.health else _IN_A_FIGHT if view.is_fight else _USUAL
    ids = [id for id in listed.split() if id in offered]
    if listed is _USUAL and not view.pack.extras:  # such a game is mostly single rolls
        ids.insert(ids.index("damage") + 1, ids.pop(ids.index("roll")))
    if view.pack.abilities and any(each.players for each in view.pack.abilities.values()):
        ids.insert(ids.index("roll") + 1, "use")
    if view.clocks and "tick" not in ids:
        ids.insert(ids.index("undo") + 1, "tick")
    return ids


def footer(controller: Controller, settings: Settings) -> list[tuple[str, str]]:
    view, selection = controller.view, controller.selection
    meanings = {id: _(keys.BY_ID[id].label) for id in _ids(view)}
    first: dict[str, str] = {}
    if view.encounter.preparing:
        for id in meanings.keys() & {keys.SPOTLIGHT.id, keys.TURN.id}:
            meanings[id] = _("start; players see it")
    if view.elsewhere:
        first[keys.CUT.id] = title(view.elsewhere[0].encounter)
    if view.encounter.read < len(view.encounter.aloud):
        first["read"] = tr('read "{text}"', text=clip(view.encounter.aloud[view.encounter.read], _QUOTED))
    if controller.offer:
        more = len(controller.offers) - 1
        first[keys.OFFER.id] = f"{controller.offer} (+{more})" if more else controller.offer
    if controller.blow_awaits_damage and not selection.marks:
        first["damage"] = _("deal this blow's damage")
    if view.is_in_a_grip(selection.cursor):
        first["escape"] = _(keys.BY_ID["escape"].label)
    if controller.has_attacked:
        first["blow"] = _("change a blow")
    meanings = (
        first | {id: text for id, text in meanings.items() if id not in first} | {"help": _(keys.HELP.label)}
    )
    hints = [(settings.label(keys.BY_ID[id]), text) for id, text in meanings.items()]
    unmark = [("Esc", tr("unmark {count}", count=len(selection.marks)))] if selection.marks else []
    return [each for each in (*unmark, *hints) if each[0]]
