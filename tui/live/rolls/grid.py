"""The grid of table rolls, filled in whatever order the players call them out."""

from campaigns.game import Changed
from rules.dice.doubts import Completed, doubt_about, query_about, with_modifier
from rules.dice.rolls import Request
from rules.language.results import HIT, MISS, spell_result
from rules.model.events import Tone
from rules.model.messages import Message, Refusal
from rules.model.results import TableResult
from rules.model.text import CONTROL
from tui.drawing.lines import Frame, Line, pointer, rule, toned, width_of, window
from tui.drawing.rolls import roll_lines
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.editor import Editor
from tui.live.core.held_answers import identity, key_of
from tui.live.core.late_rolls import A_MOMENT_S, UNTIL_SEEN_S, LateRolls
from tui.live.core.stack import KeyTable, Mode, Stack, cancel_keys, move_keys
from tui.live.rolls.entry import entry_spans, read_entry
from tui.words.catalogue import _, language
from tui.words.phrases import say, tr

_VALUE_WIDTH, _MARGINS = 4, 5
_COMPLETE = "="  # takes a queried number with its modifier added
_MOVES = {"down": 1, "j": 1, "tab": 1, "up": -1, "k": -1, "shift+tab": -1}


class Grid(Mode):
    """The mode that asks for the table's rolls.

    Subclasses say where the rolls come from and where an answer goes.
    """

    def __init__(self, stack: Stack, controller: Controller) -> None:
        super().__init__(stack)
        self.controller = controller
        self.seen = controller.game.campaign
        self.requests: list[Request] = []
        self.known: list[TableResult | None] = []
        self.owed: list[int] = []
        self.rows: list[int] = []  # the requests on show
        self.row = 0
        self._entry = Editor()
        self.problem = ""
        self.news = ""  # from a player's page
        self.damage_ahead = ""  # typed with the hit that was last answered
        self._queried = ""  # an entry that is taken only at a second Enter
        self._completed: Completed | None = None  # what that entry comes to, if it was the dice alone
        stack.late = None

    @property
    def _current(self) -> int:
        """The index of the request under the cursor."""
        return self.rows[self.row]

    @property
    def typing(self) -> str:
        """What is typed for the roll under the cursor, and has not been entered yet."""
        return self._entry.text

    def _roller(self, request: Request) -> str:
        """Return the name of whoever makes a roll."""
        return self.controller.view.cast[request.who].name

    def answer(self, index: int, typed: TableResult) -> None:
        """Record the result of the roll at this index."""
        raise NotImplementedError

    def go_on(self) -> None:
        """Move on after an answer: to the next empty roll, or out of the grid and on with its command."""
        raise NotImplementedError

    def read_again(self) -> bool:
        """Load the rolls again after the campaign has changed, and return whether they still hold."""
        raise NotImplementedError

    @property
    def asks_pages(self) -> bool:
        """Whether the players' pages are asked for these rolls too."""
        return True

    @property
    def line(self) -> str:
        """The command that is waiting for these rolls, if any."""
        raise NotImplementedError

    @property
    def opens_the_scene(self) -> bool:
        """Whether its command will open this prepared scene. The GM has then agreed to show it."""
        view = self.controller.view
        return view.encounter.preparing and view.scene_opened_by(self.line) == view.encounter.name

    def waited_for(self) -> list[int]:
        """Return the indexes of the rolls to ask of the players' pages."""
        return [index for index in self.owed if self.asks_pages and self.requests[index].asks != "verdict"]

    def key_of(self, index: int) -> object:
        """Return a key that stays the same for as long as this index is the same roll."""
        return key_of(self.requests[index])

    def keep_from_page(self, index: int, typed: TableResult) -> None:
        """Record a result that came from a player's page."""
        self.answer(index, typed)

    def take_from_page(self, index: int, typed: TableResult) -> None:
        """Record a result from a player's page, tell the GM, and move on if the grid was waiting on it.

        While the GM is typing, the cursor stays and the step waits for their Enter.
        """
        name = self._roller(self.requests[index])
        self.keep_from_page(index, typed)
        self.news = tr("From {who}'s page: {result}.", who=name, result=spell_result(typed, language()))
        if self.typing or (self.owed and self._current != index):
            return
        self.go_on_or_say_why()
        self.drop_late_rolls(A_MOMENT_S, enter_too=True)

    def drop_late_rolls(self, seconds: float, *, enter_too: bool = False) -> None:
        """Swallow any roll that is typed in the next seconds, as it was meant for an earlier question."""
        self.stack.late = LateRolls(self.stack.now, seconds, self._tell_of_late, enter_too=enter_too)

    def _tell_of_late(self, typed: str) -> None:
        """Tell the GM that a roll came too late, and was not used."""
        told = Message(
            "That roll was no longer asked for, so {typed} was not used.", typed=typed or _("Enter")
        )
        self.problem = say(told)
        self.controller.tell(told, Tone.NOTICE)

    def call_off(self) -> None:
        """Close the grid because the campaign has changed elsewhere, and say so."""
        self.close()
        self.controller.tell(
            Message("The campaign has changed elsewhere, and those rolls are off."), Tone.NOTICE
        )
        self.drop_late_rolls(UNTIL_SEEN_S, enter_too=True)

    def go_on_or_say_why(self) -> None:
        """Move on after an answer, and show the refusal if the command is refused."""
        try:
            self.go_on()
        except Refusal as refusal:
            self.problem = say(refusal.message)

    def to_next_empty(self, among: list[int]) -> None:
        """Move the cursor to the first of these rolls at or below it, or else to the first of them all."""
        empty = [row for row, index in enumerate(self.rows) if index in among]
        if empty:
            self.row = next((row for row in empty if row >= self.row), empty[0])

    def press(self, key: str) -> None:
        """Take a key. Within a word, every letter is text, even one that is in the table."""
        self.problem = self.news = ""
        if self._queried and self._completed and key == _COMPLETE:
            self.enter(spell_result(self._completed.total, language()))
            return
        if self._queried and key != "enter":
            self._queried = ""
            if key.isdecimal():  # it begins another number in place of the one that was queried
                self._entry.set("")
        if len(key) == 1 and self._is_spelling():
            self.paste(key)
        else:
            super().press(key)

    def key_table(self) -> KeyTable:
        """Return the keys that put the grid off, move, enter a result, and roll one or all."""
        return {
            **cancel_keys(self._put_off),
            **move_keys(self._move, _MOVES),
            "enter": self._take_entry,
            "r": lambda: self._answer_with([self._current], "auto"),
            "R": self.roll_all,
        }

    def press_other(self, key: str) -> None:
        """Type a character into the entry, or edit it as any line is edited."""
        if len(key) == 1:
            self.paste(key)
        else:
            self.stack.edit(self._entry, key)

    def _keep_entry(self) -> None:
        """Take whatever is typed as the current roll's answer, so that moving on never loses a number."""
        if self.typing:
            self._answer_with([self._current], self.typing, finish=False)

    def _put_off(self) -> None:
        """Keep what is typed, and close the grid."""
        self._keep_entry()
        self.close()

    def _move(self, rows: int) -> None:
        """Keep what is typed, and move to another roll unless it was refused."""
        self._keep_entry()
        if not self.problem:
            self.row = (self.row + rows) % max(1, len(self.rows))

    def _take_entry(self) -> None:
        """Answer the current roll with what is typed, and go on. With no roll owed, just go on."""
        if self.typing.startswith(":"):
            self._entry.set("")
            self.problem = _("These rolls are waiting. Esc puts them off, to type a command.")
        elif self.typing:
            self._answer_with([self._current], self.typing)
        elif not self.owed:
            self._answer_with([], "")
        elif self._current in self.owed and self.requests[self._current].is_optional:
            self._answer_with([self._current], "auto")

    def _is_spelling(self) -> bool:
        """Return whether the entry has become more than a number: a kind of damage, say, or a slip.

        The letters that follow are then text, though they would otherwise be keys.
        """
        return any(not (letter.isdecimal() or letter in "+-!") for letter in self.typing)

    def roll_all(self) -> None:
        """Have the program roll everything that is still owed."""
        self._answer_with(list(self.owed), "auto")

    def paste(self, text: str) -> None:
        """Add text to the entry.

        Whatever is typed shows, so that `-1` or `1 2` is refused and not read as something else.
        """
        text = CONTROL.sub(" ", text)
        self._entry.insert(text if self.typing else text.lstrip())

    def _answer_with(self, indexes: list[int], text: str, *, finish: bool = True) -> None:
        """Answer these rolls with a typed text, and move on if `finish` is set.

        A refusal shows in the grid.
        """
        try:
            for index in indexes:
                self.answer(index, self._read_entry(self.requests[index], text.strip()))
            self._entry.set("")
            if finish:
                self.go_on()
        except Changed:
            self._take_after_change(text if indexes == [self._current] else "")
        except Refusal as refusal:
            self.problem = say(refusal.message)

    def _read_entry(self, request: Request, text: str) -> TableResult:
        """Read a typed text as a roll's result, and set aside any damage that is typed after a hit.

        Raises `Refusal`, also to query a result that the dice cannot show.
        """
        name = self._roller(request)
        typed, damage = read_entry(request, text, self.controller.view.pack, name)
        if text != self._queried and (query := query_about(request, typed, name)):
            self._queried, self._completed = text, with_modifier(request, typed)
            if self._completed:
                raise Refusal(
                    "{query} Press {key} for {sum}.", query=query, key=_COMPLETE, sum=self._completed.sum
                )
            raise Refusal(query.template, **query.values)
        self._queried = ""
        if damage or (request.then and request.asks != "verdict"):
            self.damage_ahead = damage
        return typed

    def enter(self, text: str) -> None:
        """Answer the roll under the cursor as if this text were typed for it."""
        self._entry.set(text)
        self._answer_with([self._current], text)

    def _take_after_change(self, text: str) -> None:
        """Catch up with a campaign that changed under an answer, and keep the answer if its roll is the same.

        The step waits, as the GM has not seen the rest.
        """
        index, typing = self._current, self.typing
        before = self.requests[index], self.known[index]
        self.poll()
        if typing and text and self.typing and self in self.stack.modes:
            index, notice = self._current, self.problem
            if (self.requests[index], self.known[index]) == before:
                self._answer_with([index], text, finish=False)
                self.to_next_empty(self.owed)
                self.problem = self.problem or notice

    def _doubt(self, index: int) -> str:
        """Return a warning if a roll's result, or the number being typed for it, looks wrong."""
        request, typed = self.requests[index], self.known[index]
        if index == self._current and self.typing.isdecimal():
            typed = TableResult(int(self.typing))
        doubt = doubt_about(request, typed, self._roller(request)) if typed else None
        return say(doubt.message) if doubt else ""

    def poll(self) -> bool:
        """Follow a change to the campaign: keep the cursor on its roll, or call the grid off."""
        if self.seen is self.controller.game.campaign or self not in self.stack.modes:
            return False
        index = self._current
        roll, was_known = identity(self.requests[index]), self.known[index]
        before, self.seen = self.seen.encounter, self.controller.game.campaign
        self.problem = _("The campaign has changed elsewhere.")
        is_same_moment = (before.id, before.turn) == (self.seen.encounter.id, self.seen.encounter.turn)
        if not (is_same_moment and self.read_again() and self.rows):
            self.call_off()
            return True
        same = [row for row, index in enumerate(self.rows) if identity(self.requests[index]) == roll]
        if not same:
            self._entry.set("")
            self.row = 0
            self.to_next_empty(self.owed)
            self.drop_late_rolls(A_MOMENT_S, enter_too=True)
            return True
        self.row = self.row if self.row in same else same[0]
        if (typed := self.known[self._current]) and typed != was_known:
            name = self._roller(self.requests[self._current])
            self.problem = tr(
                "{who}'s roll came from elsewhere: {result}.", who=name, result=spell_result(typed)
            )
            if not self.typing:
                self.to_next_empty(self.owed)
                self.drop_late_rolls(A_MOMENT_S)
        return True

    def show(self, display: Display) -> None:
        """Show the grid in the panel with the current roll's key hints, and hide the command line."""
        display.keys = [*self._key_hints(self.requests[self._current]), ("Esc", _("later"))]
        display.panel, display.editor, display.choices = self._panel, None, None

    def _key_hints(self, request: Request) -> list[tuple[str, str]]:
        """Return the keys for the footer to suggest for this roll."""
        pack, words = self.controller.view.pack, [verdict.spoken(language()) for verdict in (HIT, MISS)]
        verdicts = [(f"{word[0]} {_('Enter')}", word) for word in words]
        if request.asks == "verdict":
            return verdicts
        if request.asks == "number":
            return [(_("Enter"), _("take it")), ("0", _("none")), ("R", _("none for the rest"))]
        keys = [(_("Enter"), _("take it") if self.owed else _("do it")), ("r", _("roll for them"))]
        if request.is_optional and self._current in self.owed and not self.typing:
            keys = [(_("Enter"), _("roll for them"))]
        if request.test.rule.critical is not None:
            keys.append(("4!", _("spectacular")) if pack.has("spectacular") else ("!", _("critical")))
        if request.test.rule.fumble is not None and not request.is_open:
            keys.append(("?", _("fumble")))
        if request.is_pool and request.test.dicing.bounds()[0] < 0:
            keys.append(("-1", _("botch")))
        if request.asks == "attack" and pack.has("called"):
            keys += verdicts
        if request.then:
            keys.insert(1, ("17 9" if request.asks == "attack" else "5 3", _("hit and damage")))
        if request.asks == "damage":
            keys.append((_("9+4 fire"), _("a sum, a kind")))
        return [*keys, ("R", _("roll all"))]

    def _panel(self, width: int, height: int) -> Frame:
        """Return the panel's lines: the title, the rolls round the cursor, and a problem or a remark."""
        doubt = next(filter(None, map(self._doubt, [self._current, *self.rows])), "")
        told, tone = (self.problem, Tone.BAD) if self.problem else (doubt or self.news, Tone.NOTICE)
        told = told or " · ".join(map(say, self.controller.view.causes_of(self.requests[self._current])))
        below = toned(told, tone, width)[:3] if told else [[]]
        shown = window(self.row, len(self.rows), max(1, height - 1 - len(below)))
        values = [self._value(row) for row in shown]
        value_width = max(_VALUE_WIDTH, *map(width_of, values))
        texts = roll_lines(
            self.controller.view,
            [self.requests[self.rows[row]] for row in shown],
            width - _MARGINS - value_width,
        )
        lines = [
            self._roll_line(row, value, value_width, text)
            for row, value, text in zip(shown, values, texts, strict=True)
        ]
        to_go = len(self.owed) + sum(self.requests[index].to_come for index in self.owed)
        return [rule(_("Table rolls"), width, tr("{count} to go", count=to_go)), *lines, *below]

    def _value(self, row: int) -> Line:
        """Return what stands in a row's result column: the entry, the result, or `?` if it is owed."""
        index, here = self.rows[row], row == self.row
        if here and self.typing:
            return entry_spans(self._entry)
        if typed := self.known[index]:
            return [(spell_result(typed, language()), "cursor" if here else "good")]
        if here:
            return []
        return [("?" if index in self.owed else "-", "warn")]

    def _roll_line(self, row: int, value: Line, value_width: int, text: str) -> Line:
        """Return one row of the grid: the pointer, the result at the right of its column, and the roll."""
        here = row == self.row
        return [
            pointer(here),
            (" " * (value_width - width_of(value)), "cursor" if here else ""),
            *value,
            (f"  {text}", "bold" if here else ""),
        ]
