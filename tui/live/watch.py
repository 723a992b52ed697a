"""The players' screen. It follows the game, changes nothing, and is drawn from public facts alone."""

from collections.abc import Iterator
from pathlib import Path

from campaigns import log
from campaigns.store import Store
from rules.messages import Refusal
from rules.scene import Scene
from rules.state import Character, new_campaign
from rules.verbs.hazards import exposure
from tui.drawing.cells import bar, health_style
from tui.drawing.lines import Line, Listing, cells, fit, off_screen, pad, paragraph, spread, wrap
from tui.drawing.log import RECENT_STEPS
from tui.drawing.panels import top_row
from tui.live.display import Display
from tui.live.stack import Mode, Stack, movement
from tui.words.catalogue import _
from tui.words.health import wounds
from tui.words.phrases import term, tr

_HEALTH = 17


def _health(character: Character, narrow: bool) -> Line:
    if not character.up:
        return [(wounds(character), "dim" if character.dead else "alarm")]
    if not character.player:
        return [(wounds(character), "good" if character.hp == character.max_hp else "warn")]
    meter = [] if narrow else [*bar(character.hp / character.max_hp, 8, health_style(character)), (" ", "")]
    return [*meter, (f"{character.hp}/{character.max_hp}", "")]


def _facts(scene: Scene, character: Character, doing: list[str]) -> Iterator[str]:
    yield from doing
    yield from (
        f"{term(kind)} {damage}" if character.player else term(kind)
        for kind, damage in exposure(scene, character).items()
    )
    if (breath := character.breath) and not character.player:
        yield _("no air")
    elif breath and breath.held:
        yield tr("held {held}", held=breath.held)
    elif breath:
        yield f"{_('no air')} ×{breath.failures}/{scene.rules.failures_survived + 1}"
    yield from character.conditions
    if character.place:
        yield f"@{scene.places[character.place].name}"


def _rows(scene: Scene, width: int) -> Iterator[Line]:
    visible = {id: each for id, each in scene.cast.items() if not each.hidden}
    doing: dict[str, list[str]] = {}
    for action in scene.actions.values():
        seen = [who for who in action.who if who in visible]
        # A shared total would give a hidden helper away; a racer's own count does not.
        for who in seen if action.running and (action.racers or len(seen) == len(action.who)) else ():
            progress = f" {action.part_of(who).progress}/{action.need}" if visible[who].player else ""
            doing.setdefault(who, []).append(action.name + progress)
    names = min(width // 4, max((cells(each.name) for each in visible.values()), default=0))
    health = _HEALTH if width >= 70 else 12
    for id, each in visible.items():
        lit = " » " if id == scene.encounter.spotlight else "   "
        lead = [
            (lit, "key"),
            (pad(each.name, names + 2), "bold" if each.player else ""),
            *fit(_health(each, width < 70), health),
        ]
        for text in wrap(" · ".join(_facts(scene, each, doing.get(id, []))), width - names - health - 5):
            yield [*lead, (text, "")]
            lead = [(" " * (names + health + 5), "")]


class Watch(Mode):
    def __init__(self, stack: Stack, path: Path) -> None:
        super().__init__(stack)
        self._store = Store(path)
        self._known: tuple[int, ...] = ()
        self._lost = False
        self._top = 0
        self._rows_shown = 1
        self.poll()

    def press(self, key: str) -> None:
        if key in ("q", "ctrl+c"):
            self.close()
        self._top += movement(key, 10)

    def poll(self) -> bool:
        signature = self._store.signature()
        if signature == self._known:
            return False
        self._known = signature
        try:
            self._store.look()
            self._lost = False
        except Refusal:  # its message may quote the file, secrets and all
            self._lost = True
        return True

    def show(self, display: Display) -> None:
        campaign = self._store.campaign
        is_preparing = campaign.encounter.preparing
        state = (_("waiting"), "warn") if self._lost or is_preparing else (_("watching"), "dim")
        titled = new_campaign(campaign.name) if is_preparing else campaign
        display.header = lambda width, height: [top_row(titled, state, width)]
        display.board, display.keys = self._listing, [("↑↓", _("move")), ("q", _("quit"))]
        if not is_preparing:
            display.log, display.log_version = self._log, self._known

    def _listing(self, width: int) -> Listing:
        campaign = self._store.campaign
        if campaign.encounter.preparing:
            lines = paragraph(_("The GM is preparing a scene."), "", width, ("   ", ""))
        else:
            lines = list(_rows(Scene(campaign), width))
        self._top = max(0, min(self._top, len(lines) - self._rows_shown))

        def heading(shown: range) -> Line:
            self._rows_shown = len(shown)
            return spread([], [(off_screen(shown.start, max(0, len(lines) - shown.stop)), "key")], width)

        return Listing(len(lines), lines.__getitem__, heading, range(self._top, self._top + self._rows_shown))

    def _log(self) -> Iterator[log.LogLine]:
        campaign = self._store.campaign
        recent = log.for_players(campaign, log.everything(self._store, RECENT_STEPS))
        return (each for each in recent if each.encounter == campaign.current)
