"""The first screen: resume a campaign, make one, or open a demo."""

from collections.abc import Callable
from datetime import datetime
from functools import cache, partial
from pathlib import Path

from campaigns import files, packs
from campaigns.game import Game
from rules.model.events import Tone
from rules.model.messages import N_, Refusal
from rules.model.state import new_campaign
from rules.model.text import CONTROL, begins, check_name, fold
from rules.packs.shelf import pack_of
from tui.drawing.lines import Frame, Line, Listing, pad, paragraph, pointer, rule, toned
from tui.live.core.display import Display
from tui.live.core.editor import Editor
from tui.live.core.stack import KeyTable, Mode, Stack, cancel_keys, list_steps, move_keys
from tui.live.screens.board import Board
from tui.plain.packs import about
from tui.words.catalogue import _, language
from tui.words.phrases import say, title, tr
from tui.words.rounds import is_numbered, use_rounds_of

_STEPS = list_steps(page=10)
_DEMOS = {
    "inn": N_("A burning inn"),
    "tunnel": N_("A flooded tunnel"),
    "rooftops": N_("A rooftop chase"),
    "posada": N_("The inn, in Spanish"),
    "crypt": N_("A crypt, under SRD 5.2.1"),
    "heist": N_("A heist, with clocks"),
    "gate": N_("A sword fight at a gate"),
}


def copy_of_demo(name: str) -> Path:
    """Make a fresh copy of a demo in the user's data folder, and return its path."""
    return files.create_in(files.data_folder(), files.demo(name))


def _where_it_left_off(path: Path) -> tuple[str, str]:
    """Return a campaign file's name, and its scene, turn and date, or a note that it cannot be read."""
    try:
        campaign = files.load(path)
        when = datetime.fromtimestamp(path.stat().st_mtime)
    except (Refusal, OSError):
        return CONTROL.sub("?", path.stem), _("has a mistake; Enter says where")
    encounter = campaign.encounter
    use_rounds_of(pack_of(campaign))
    state = title(encounter.name)
    if is_numbered(encounter.turn):
        state = tr("{encounter:title} · turn {turn}", encounter=encounter.name, turn=encounter.turn)
    return campaign.name or CONTROL.sub("?", path.stem), f"{state} · {when:%Y-%m-%d %H:%M}"


class Picker(Mode):
    """The list of the campaigns in some folders, with the questions that make a new one or open a demo."""

    def __init__(self, stack: Stack, *folders: Path) -> None:
        super().__init__(stack)
        self._files = files.campaign_files(*folders)
        self._describe = cache(_where_it_left_off)  # only rows on screen are read
        self._row = 0
        self._naming: Editor | None = None
        self._choosing_demo = False
        self._games: list[tuple[str, str]] = []  # each one's name and what it is, once the campaign is named
        self._game = 0
        self._sought = Editor()  # what has been typed of a game's name
        self._problem = ""

    def key_table(self) -> KeyTable:
        """Return the keys for the present question: which game, what name, which demo or which campaign."""
        if self._games:
            is_sought = bool(self._sought.text)  # then every letter and figure is part of a name
            numbered = range(0 if is_sought else min(9, len(self._games)))
            steps = {key: rows for key, rows in _STEPS.items() if len(key) > 1 or not is_sought}
            return {
                **cancel_keys(self._games.clear),
                **move_keys(self._move_among_games, steps),
                **{str(place + 1): partial(self._start_campaign, place) for place in numbered},
                "enter": partial(self._start_campaign, self._game),
            }
        if self._naming:
            return {**cancel_keys(self._back_to_campaigns), "enter": self._ask_for_game}
        if self._choosing_demo:
            return {
                **cancel_keys(self._back_to_campaigns),
                **{name[0]: partial(self._open_demo, name) for name in _DEMOS},
                "enter": partial(self._open_demo, "inn"),
            }
        return {
            **move_keys(self._move_among_campaigns, _STEPS),
            "q": self.close,
            "ctrl+c": self.close,
            "n": self._ask_for_name,
            "d": self._ask_for_demo,
            "enter": self._resume,
        }

    def before_key(self) -> None:
        """Clear the last problem."""
        self._problem = ""

    def press_other(self, key: str) -> None:
        """Type a key into the name of the game or of the new campaign, whichever is being asked for."""
        if self._games:
            before = self._sought.text
            self.stack.type_into(self._sought, key)
            self._game = self._game if self._sought.text == before else 0
        elif self._naming:
            self.stack.type_into(self._naming, key)

    def _games_found(self) -> list[tuple[str, str]]:
        """Return the games whose name begins as typed, or else those whose line has every typed word."""
        typed = self._sought.text.strip()
        return [game for game in self._games if not typed or begins(game[0], typed)] or [
            game for game in self._games if all(fold(word) in fold(game[1]) for word in typed.split())
        ]

    def _move_among_campaigns(self, rows: int) -> None:
        """Move the cursor in the list of campaigns, as far as its ends."""
        self._row = max(0, min(len(self._files) - 1, self._row + rows))

    def _move_among_games(self, rows: int) -> None:
        """Move the cursor in the list of games, as far as its ends."""
        self._game = max(0, min(len(self._games_found()) - 1, self._game + rows))

    def _back_to_campaigns(self) -> None:
        """Give up naming a campaign or choosing a demo."""
        self._naming, self._choosing_demo = None, False

    def _ask_for_name(self) -> None:
        """Open the line in which a new campaign is named."""
        self._naming = Editor()

    def _ask_for_demo(self) -> None:
        """Open the list of demos."""
        self._choosing_demo = True

    def _resume(self) -> None:
        """Open the campaign under the cursor, if there is one."""
        if self._files:
            self._open(lambda: self._files[self._row])

    def _open_demo(self, name: str) -> None:
        """Open a fresh copy of a demo."""
        self._open(partial(copy_of_demo, name))

    def paste(self, text: str) -> None:
        """Insert pasted text as one line into the name that is being asked for, if one is."""
        if self._games:
            self._sought.insert(" ".join(text.split()))
            self._game = 0
        elif self._naming:
            self._naming.insert(" ".join(text.split()))

    def _name(self) -> str:
        """Return the name that was typed for the new campaign, or refuse it."""
        return check_name(self._naming.text if self._naming else "")

    def _ask_for_game(self) -> None:
        """Go on to the list of games, if the typed name will do."""
        try:
            self._name()
        except Refusal as refusal:
            self._problem = say(refusal.message)
            return
        found, self._sought, self._game = packs.available(), Editor(), 0
        self._games = [(name, about(pack)) for name, pack in found if not isinstance(pack, Refusal)]

    def _start_campaign(self, game: int) -> None:
        """Create the named campaign under the game at this place in the list, and open it."""
        self._game = game
        if self._games_found():
            self._open(self._create)

    def _create(self) -> Path:
        """Create the new campaign in the current folder, and return its path."""
        campaign = new_campaign(self._name(), files.new_seed())
        return files.create_in(Path(), packs.under(campaign, self._games_found()[self._game][0]))

    def _game_lines(self, height: int) -> Frame:
        """Return the lines of as many games as fit, with the cursor's among them."""
        first = max(0, self._game - height + 1)
        lines: Frame = []
        for place, (_name, text) in enumerate(self._games_found()[first : first + height], first):
            here = place == self._game
            digit = str(place + 1) if place < 9 and not self._sought.text else " "
            lines.append([(f" {'▸' if here else ' '} {digit}  ", "key"), (text, "cursor" if here else "")])
        return lines or [[(f"   {_('No game has that name. Backspace shows more.')}", "dim")]]

    def _open(self, path: Callable[[], Path]) -> None:
        """Replace the picker with the board of the file that `path` returns, or show the refusal."""
        try:
            self.stack.push(Board(self.stack, Game(path(), language())))
            self.close()
        except Refusal as refusal:
            self._problem = say(refusal.message)

    def _campaign_line(self, row: int, width: int) -> Line:
        """Return one campaign's line: its name, and where it left off."""
        name, state = self._describe(self._files[row])
        here = row == self._row
        return [
            pointer(here),
            (pad(name, min(28, width // 3)), "cursor" if here else "bold"),
            (f"  {state}", "dim"),
        ]

    @property
    def is_typing(self) -> bool:
        """Return whether a name is being typed: the new campaign's, or its game's."""
        return bool(self._sought.text) if self._games else self._naming is not None

    def show(self, display: Display) -> None:
        """Show the picker's list and panel, with the editor and key hints for the present question."""
        display.header = lambda width, height: [[(" Turnkeeper", "bold")]]
        display.page, display.panel = self._listing, self._panel
        display.editor, display.label = self._naming, (f" {_('Name')}: ", "key")
        if self._games:
            display.editor = self._sought if self._sought.text else None
            display.keys = [(_("Enter"), _("create it here")), ("↑↓", _("move")), ("Esc", _("back"))]
        elif self._naming or self._choosing_demo:
            action = (_("Enter"), _("go on")) if self._naming else (_("a letter"), _("pick"))
            display.keys = [action, ("Esc", _("cancel"))]
        else:
            resume = [(_("Enter"), _("resume"))] if self._files else []
            display.keys = [*resume, ("n", _("new")), ("d", _("demo")), ("q", _("quit"))]

    def _listing(self, width: int) -> Listing:
        """Return the list of campaigns, or a welcome if there are none."""

        def heading(shown: range) -> Line:
            """Return the rule above the list."""
            return rule(_("Campaigns"), width)

        if self._files:
            cursor = range(self._row, self._row + 1)
            return Listing(len(self._files), lambda row: self._campaign_line(row, width), heading, cursor)
        welcome = _("No campaigns here yet. Press n to make one, or d to try a demo.")
        lines = [[], *paragraph(welcome, "bold", width, ("   ", ""))]
        return Listing(len(lines), lines.__getitem__, heading)

    def _panel(self, width: int, height: int) -> Frame:
        """Return the lines under the list: any refusal, and the open question or the selected file's path."""
        problem = toned(self._problem, Tone.BAD, width) if self._problem else []
        if self._games:
            return [
                *problem,
                rule(_("Which game?"), width),
                *self._game_lines(max(1, height - 1 - len(problem))),
            ]
        if self._naming:
            return [*problem, rule(_("New campaign"), width)]
        if self._choosing_demo:
            demos: Frame = [[(f"   {name[0]}  ", "key"), (_(about), "")] for name, about in _DEMOS.items()]
            return [*problem, rule(_("Demos"), width), *demos]
        return problem + (
            [[(f" {CONTROL.sub('?', str(self._files[self._row]))}", "dim")]] if self._files else []
        )
