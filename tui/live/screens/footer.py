"""The keys that the board's last row suggests, the most useful just now first."""

from tui import keys
from tui.drawing.lines import clip, clip_middle
from tui.drawing.view import View
from tui.live.core.controller import Controller
from tui.settings import Settings
from tui.words.catalogue import _
from tui.words.phrases import say, title, tr
from tui.words.rounds import says_round

_QUOTED = 22  # cells
_BESIDE_AN_OFFER = 14  # cells, for its key and that of the help. A hint that does not fit is left out
_NOBODY_HERE = "add import encounter undo command quit"
_PREPARING = "add turn import weapon encounter forecast undo command"
_USUAL = "turn add damage roll action hazard breath undo attack heal command"
_MOSTLY_SINGLE_ROLLS = "turn roll add damage condition time undo attack heal command"
_IN_A_FIGHT = "spotlight attack damage turn undo condition heal forecast command"
_AFTER_A_FIGHT = "encounter heal time turn add undo command"
_WITHOUT_HEALTH = "roll tick clock add condition track undo turn command"


def _ids_for_the_scene(view: View) -> str:
    """Return the ids of the keys that suit the scene as it stands, with spaces between them."""
    if not view.cast:
        return _NOBODY_HERE
    if view.encounter.preparing:
        return _PREPARING
    if not view.pack.health:
        return _WITHOUT_HEALTH
    if view.is_fight:
        return _IN_A_FIGHT
    if view.is_won:
        return _AFTER_A_FIGHT
    return _USUAL if view.pack.extras else _MOSTLY_SINGLE_ROLLS


def _suggested_ids(view: View, cursor: str) -> list[str]:
    """Return the ids of the keys to suggest, in order, for this scene and the character under the cursor."""
    listed = _ids_for_the_scene(view)
    ids = listed.split()
    if listed is _IN_A_FIGHT and all(character.initiative is None for character in view.cast.values()):
        ids.insert(0 if not view.encounter.spotlight else ids.index("undo") + 1, "initiative")
    character = view.cast.get(cursor)
    if character and listed is not _PREPARING and view.has_abilities(character):
        ids.insert(2 if view.is_fight else 1, "use")
    if view.clocks and "tick" not in ids:
        ids.insert(ids.index("undo") + 1, "tick")
    offered = {key.id for key in keys.keys_of(view.pack)}
    if not view.clocks:
        offered.discard("tick")
    return [id for id in ids if id in offered]


def footer(controller: Controller, settings: Settings, width: int) -> list[tuple[str, str]]:
    """Return the board's suggested keys, each with what it does, the most pressing first."""
    view, selection = controller.view, controller.selection
    meanings = {id: _(keys.BY_ID[id].label) for id in _suggested_ids(view, selection.cursor)}
    if keys.TURN.id in meanings and says_round():
        meanings[keys.TURN.id] = _("end the round")
    first: dict[str, str] = {}
    if reactions := controller.reactions.found:
        more = len(reactions) - 1
        label = say(reactions[0].label) + (f" (+{more})" if more else "")
        first[keys.REACT.id] = clip_middle(label, width - _BESIDE_AN_OFFER)
    if view.encounter.preparing and view.cast:
        meanings[keys.TURN.id] = _("start; players see it")
    if selection.is_on_the_dead:
        first[keys.FOLD.id] = _("show each")
    if view.elsewhere:
        first[keys.CUT.id] = title(view.elsewhere[0].encounter)
    if view.campaign.notebooks:
        (meanings if view.is_fight else first)[keys.OVERVIEW.id] = _("notes")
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
    return [(label, text) for label, text in (*unmark, *hints) if label]
