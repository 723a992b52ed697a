"""The guided command line."""

from collections.abc import Callable, Mapping
from functools import partial

from rules.foresight.meaning import Elsewhere, Meaning
from rules.foresight.steps import BETWEEN_STEPS
from rules.language.references import subjects
from rules.language.verb import Key
from rules.language.words import has_open_quote
from rules.model.events import Tone
from rules.model.messages import N_, Lacking, Refusal, UnknownNumber
from rules.model.state import Character
from rules.views.commands import ADD, ATTACK, FIX, TARGET, TARGETS
from tui.drawing.lines import Frame, clip, paragraph, rule, toned
from tui.drawing.view import View
from tui.live.command_line import fixing, moves, preview
from tui.live.command_line.choices import choice_lines
from tui.live.command_line.downloading import DownloadPage, asks_for_the_page, damage_lines, lacks_a_monster
from tui.live.command_line.guide import Guide, guide
from tui.live.command_line.hints import Hints, begins_a_template, is_a_search
from tui.live.command_line.looking_up import topics_asked
from tui.live.command_line.noted import NotedOffer, noted_offers
from tui.live.command_line.outcome import INSTEAD_KEY, PREVIEW_ROWS, SWITCH_KEYS, outcome_lines
from tui.live.command_line.prefill import check_no_names_run_on, give_trait
from tui.live.command_line.readings import Readings
from tui.live.command_line.references import followed
from tui.live.command_line.refused import RefusedLine
from tui.live.command_line.scene_tables import table_surely_meant
from tui.live.command_line.screen_names import key_named, session_named, what_it_opens
from tui.live.command_line.template_search import templates_meant
from tui.live.command_line.topic_page import TopicPage, titles_of
from tui.live.core import job
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.editor import Editor
from tui.live.core.late_rolls import UNTIL_SEEN_S, LateRolls
from tui.live.core.opening_question import ask_before_opening
from tui.live.core.srd_offer import SrdOffer
from tui.live.core.stack import KeyTable, Mode, Stack, cancel_keys, move_keys
from tui.live.rolls.command_grids import open_grid
from tui.words.catalogue import _, language
from tui.words.phrases import tr

_MOST_RECALLED = 200
_BY_PURPOSE = N_("or a word for what you want, such as “torch”")
_REDIRECTED = N_(
    "The campaign has changed elsewhere, and this line no longer means the same. Look at it again."
)


class Prompt(Mode):
    """The mode in which a command is typed, with completion and a preview.

    `done` is given the line once it has been carried out. `open_noted` takes up an offer of the scene's
    notes, and without it none is made.
    """

    def __init__(
        self,
        stack: Stack,
        controller: Controller,
        text: str,
        done: Callable[[str], None],
        board_keys: Mapping[Key, Callable[..., object]],
        open_noted: Callable[[NotedOffer], None] | None = None,
    ) -> None:
        super().__init__(stack)
        self._open_noted = open_noted
        self._board_keys = board_keys
        self._controller = controller
        self._done = done
        self._editor = Editor(text)
        self._begun = text
        self._given = text  # until anything is typed
        self._postponed = ""  # a refused line, which comes back once this one has cleared its way
        self._steps: list[str] = []  # those of a line that said several things, from the one in hand
        self._put_off = ""  # a line that has come back from the grid of its rolls
        self._noted: dict[str, NotedOffer] = {}  # what the scene's notes offer for a refused line
        self._hints: Hints | None = None
        self._refusal = ""
        self._remedy = ""  # a command that would let the refused one through
        self._readings = Readings()
        self._cycle: tuple[Guide, int] | None = None  # the choices that Tab is going through, and its place
        self._typed_against = controller.view
        self._is_redirected = False
        self._adds_a_blank = False  # the line that was submitted, where the SRD might have had a monster
        self._recall = [*controller.recalled, text]
        self._recalled = len(controller.recalled)

    def key_table(self) -> KeyTable:
        """Return the keys that cancel, complete, recall, pick an offer, list moves, end a word and submit."""
        return {
            **cancel_keys(self._cancel),
            **({} if self._refusal else {SrdOffer.KEY: self._take_the_srd}),
            **move_keys(partial(self._complete, self._cycle), {"tab": 1, "shift+tab": -1}),
            **move_keys(partial(self._pick_or_recall, self._cycle), {"down": 1, "up": -1}),
            INSTEAD_KEY: self._take_previewed_offer,
            **{key: partial(self._switch, place) for place, key in enumerate(SWITCH_KEYS)},
            **{key: partial(self._choose, line) for key, line in self._readings.by_key().items()},
            "enter": partial(self._open_remedy, self._remedy) if self._remedy else self._complete_or_submit,
            moves.KEY: self._list_moves_or_type,
            ",": partial(self._type_separator, ","),
            " ": partial(self._type_separator, " "),
        }

    def before_key(self) -> None:
        """Clear the last refusal, its remedy and offers, and the cycle of completions."""
        self._refusal, self._remedy, self._cycle, self._readings = "", "", None, Readings()

    def press_other(self, key: str) -> None:
        """Type a key into the command line. On a line that was put off, `:` begins another."""
        if key == ":" and self._put_off and self._editor.text == self._put_off:
            self._editor.set("")
            return
        self._make_way_for(key if len(key) == 1 else "")
        self.stack.type_into(self._editor, key)

    def _make_way_for(self, text: str) -> None:
        """Keep the first text that is typed after a whole, prefilled line off that line's last word.

        Figures may go on with a number.
        """
        given, self._given = self._given, ""
        if not (text[:1].isalnum() and given == self._editor.before and not self._editor.after):
            return
        runs_on = given[-1:].isalpha() or given.endswith('"') or (given[-1:].isdigit() and text[0].isalpha())
        if runs_on and isinstance(preview.read_ahead(self._view, given)[1], Meaning):
            self._begin_a_word(text)

    def _begin_a_word(self, text: str) -> None:
        """Put the cursor where some text is a word of its own."""
        self._editor.insert(" ")

    def _srd_for_line(self) -> SrdOffer | None:
        """Return the offer of the SRD, if the line adds a blank sheet where a monster may be meant."""
        offer, view, editor = self._controller.srd_offer(), self._view, self._editor
        if not offer or not (offer.is_running or offer.is_open):
            return None
        if self._hints and self._hints.are_for(view, editor):
            return offer if self._hints.lacks_a_monster else None
        return offer if lacks_a_monster(view, preview.read_ahead(view, editor.text)[1]) else None

    def _awaits_the_srd(self) -> bool:
        """Return whether a download is under way that may bring the monster which the line lacks."""
        srd = self._controller.srd
        return bool(srd and srd.can_be_stopped and self._srd_for_line())

    def _take_the_srd(self) -> None:
        """Start the download that the preview offers, if it offers one. The line stays as it is."""
        if offer := self._srd_for_line():
            offer.start()

    def _cancel(self) -> None:
        """Stop the download that this line is waiting for, or else close the command line."""
        if self._awaits_the_srd() and self._controller.srd:
            self._controller.srd.stop()
        else:
            self.close()

    def _download_asked_for(self) -> SrdOffer | None:
        """Return the offer of the SRD, if the line asks for its page."""
        offer = self._controller.srd_offer()
        return offer if offer and asks_for_the_page(self._editor.text, offer) else None

    def _choose(self, line: str) -> None:
        """Take up a line that was offered. One from the notes is shown first, as in the reader."""
        if self._open_noted and line in self._noted:
            self.close()
            self._open_noted(self._noted[line])
            return
        typed = self._editor.text.strip()
        if line == BETWEEN_STEPS.join(steps := self._view.steps_in(typed)):
            self.take_steps(steps)
            return
        try:
            self._view.understand(typed)
        except Refusal as refusal:
            if isinstance(refusal, Elsewhere) and line in refusal.lines:
                self._postponed = typed
        self._submit_instead(line)

    def take_steps(self, steps: list[str]) -> None:
        """Carry out some lines one after another. Any that is refused comes back, and then the rest."""
        self._steps = steps
        self._submit_instead(steps[0])

    def _submit_instead(self, line: str) -> None:
        """Carry out a line that was offered in place of the refused one."""
        self._editor.set(line)
        self._begun = ""
        self._submit()

    def _take_previewed_offer(self) -> None:
        """Carry out the line that the preview offers in place of this one, if it offers any."""
        _reading, meaning = preview.read_ahead(self._view, self._editor.text)
        if isinstance(meaning, Meaning) and meaning.preview and meaning.preview.instead:
            self._submit_instead(meaning.preview.instead.line)

    def _switch(self, place: int) -> None:
        """Switch one of the circumstances that the preview lists, by writing that into the line."""
        if line := preview.switched(self._view, self._editor.text, place):
            self._editor.set(line + " ")

    def _open_remedy(self, remedy: str) -> None:
        """Open a second command line, over this one, with the command that would let this one through."""
        self.stack.push(Prompt(self.stack, self._controller, remedy, lambda line: None, self._board_keys))

    def _pick_or_recall(self, cycle: tuple[Guide, int] | None, direction: int) -> None:
        """Step through the choices if the arrows pick here, or else through the earlier lines."""
        if self._arrows_pick(cycle):
            self._complete(cycle, direction)
            return
        self._recall[self._recalled] = self._editor.text
        self._recalled = max(0, min(len(self._recall) - 1, self._recalled + direction))
        self._editor.set(self._recall[self._recalled])

    def _type_separator(self, separator: str) -> None:
        """Type a comma or a space. Outside quotes, it replaces a space that completion has left."""
        before = self._editor.before
        if before.endswith(" ") and not has_open_quote(before):
            self._editor.before = before[:-1] + separator
        else:
            self._editor.insert(separator)

    def _list_moves_or_type(self) -> None:
        """Open the attackers' list of moves. On a line that is no attack, the key is only text."""
        if self._attackers():
            self._list_moves()
        else:
            self._editor.insert(moves.KEY)

    def _attackers(self) -> list[Character]:
        """Return the attackers, if the line is an attack that names no more than them."""
        if not (ATTACK.term.matches(self._editor.text.partition(" ")[0]) and self._editor.text.endswith(" ")):
            return []
        reading = self._guide().reading
        return subjects(reading.context) if reading and list(reading.context.args) == ["who"] else []

    def _whose_moves(self) -> tuple[list[Character], list[Character]]:
        """Return whose moves to list for the attack on the line, and their targets.

        If the attackers are the marked rows, they may have been marked as targets.
        """
        attackers = self._attackers()
        users, targets = moves.users_and_targets(self._controller)
        if {target.id for target in targets} == {attacker.id for attacker in attackers}:
            return users, targets
        return attackers, []

    def _list_moves(self) -> None:
        """Replace this line with the list of the attackers' moves."""

        def begin(line: str) -> None:
            """Open a new command line that starts with the chosen move."""
            self.stack.push(Prompt(self.stack, self._controller, line, self._done, self._board_keys))

        chooser = moves.Moves(self.stack, self._controller, *self._whose_moves(), begin)
        self.close()
        self.stack.push(chooser)

    @property
    def _view(self) -> View:
        """The view against which the line is read."""
        return self._controller.view_for(self._editor.text)

    def _guide(self) -> Guide:
        """Return the guide for the text before the cursor."""
        return guide(self._view, self._editor.before, self._controller.selection.cursor)

    def _arrows_pick(self, cycle: tuple[Guide, int] | None) -> bool:
        """Return whether ↑ and ↓ step through the choices, as they do for targets, templates and examples."""
        found = cycle[0] if cycle else self._guide()
        is_a_list = found.due in (TARGET, TARGETS) or bool(found.sheets or found.examples)
        return is_a_list and bool(found.choices)

    def paste(self, text: str) -> None:
        """Insert pasted text as one line. Many lines on an empty line or an `add` go to the board instead."""
        typed = self._editor.text.strip()
        if text.strip().count("\n") + text.strip().count("\r") > 3 and (not typed or ADD.term.matches(typed)):
            self.close()  # it is a stat block, or the like
            self.stack.paste(text)
            return
        self.before_key()
        self._make_way_for(text)
        self._editor.insert(" ".join(text.replace("\t", " ").splitlines()))

    def _complete(self, cycle: tuple[Guide, int] | None, direction: int) -> None:
        """Put the next or the previous choice on the line, going on from `cycle` if there is one."""
        found = cycle[0] if cycle else self._guide()
        if not found.choices:
            return
        if cycle:
            place = (cycle[1] + direction) % len(found.choices)
        else:
            place = 0 if direction > 0 else len(found.choices) - 1
        choice = found.choices[place]
        self._editor.before = (
            self._editor.before[: found.start] + choice + ("" if choice.endswith("=") else " ")
        )
        self._cycle = (found, place) if len(found.choices) > 1 else None

    def _complete_or_submit(self) -> None:
        """Open the page that the line asks for, take the first choice of a search, or carry the line out."""
        name_at, sheets = templates_meant(self._view.campaign, self._editor.text, self._view.ended)
        found = self._guide()
        if key_named(self._editor.text):
            self._submit()
        elif offer := self._download_asked_for():
            self.close()
            self.stack.push(DownloadPage(self.stack, offer))
        elif self._awaits_the_srd():
            self._refusal = _("The monsters are still on their way, so nobody has been added yet.")
        elif topics := topics_asked(self._view, self._editor.text, has_examples=bool(found.examples)):
            self.close()
            self.stack.push(TopicPage(self.stack, self._controller, topics))
        elif begins_a_template(self._editor, name_at, sheets) or is_a_search(self._view, self._editor, found):
            self._complete(None, 1)
        else:
            self._submit()

    def _submit(self) -> None:
        """Carry out the line, after any question that it calls for, or show why it is refused.

        It waits for another Enter if a change from elsewhere has altered what the line means.
        """
        line, controller = self._editor.text.strip(), self._controller
        board_key = key_named(line)
        if board_key or not line or line.startswith("#"):
            self.close()
            if board_key and board_key in self._board_keys:
                session = session_named(line, controller.game.campaign.sessions)
                self._board_keys[board_key](*([] if session is None else [session]))
            return
        controller.refresh_now()
        self.poll()
        if self._is_redirected:
            self._is_redirected = False  # it has been said, so the next Enter goes through
            self._refusal = _(_REDIRECTED)
            return
        line = self._editor.text.strip()
        try:
            meaning = self._view.understand(line)
            check_no_names_run_on(self._view, self._begun, line, meaning.reading.command())
        except Refusal as refusal:
            refused = RefusedLine(controller.game, self._view, line, refusal)
            if table := table_surely_meant(refused.tables, self._view, line):
                ask_before_opening(self.stack, controller, table, partial(self._start, table))
            elif not refused.fixes and (back := fixing.step_to_list(controller.game, line)):
                self.close()
                self.stack.push(fixing.FixStep(self.stack, controller, back, lambda: None))
            else:
                self._refuse(refused)
            return
        self._adds_a_blank = self._srd_for_line() is not None
        start = partial(self._start, meaning.line)
        if meaning.reading.verb is FIX:
            fixing.start_fix(self.stack, controller, meaning.reading.command(), start)
        else:
            ask_before_opening(self.stack, controller, meaning.line, start)

    def _start(self, line: str) -> None:
        """Close the command line, and start playing a line that has been understood."""
        self.close()
        job.start(self.stack, self._controller, self._controller.performing(line), partial(self._ended, line))

    def _ended(self, line: str, obstacle: job.Obstacle) -> None:
        """Deal with how a command ended: reopen a refused line, open the grid for its rolls, or finish."""
        controller = self._controller
        if isinstance(obstacle, Refusal):
            self.stack.push(self)
            self._refuse(RefusedLine(controller.game, self._view, line, obstacle))
        elif obstacle and obstacle.needed:
            self.stack.push(self)  # Esc in the grid comes back to the line
            self._put_off = self._editor.text
            open_grid(self.stack, controller, obstacle, lambda: self._finish(line))
        else:
            self._finish(line, goes_on=not obstacle)
            if obstacle:
                open_grid(self.stack, controller, obstacle)

    def _refuse(self, refused: RefusedLine) -> None:
        """Show why a line was refused, with any remedy and the lines that might be meant instead."""
        line, refusal = refused.line, refused.refusal
        if isinstance(refusal, UnknownNumber):  # so that only the number is left to type
            self._editor.set(f"{line.rstrip()} {refusal.message.values['key']}=")
        self._remedy = give_trait(self._controller, line, refusal) if isinstance(refusal, Lacking) else ""
        self._noted = noted_offers(self._controller.game, refused.view, line) if self._open_noted else {}
        self._refusal, self._readings = refused.answer(self._editor, list(self._noted))
        if self._readings.leads_to_a_roll and not self._readings.is_unfinished:
            self.stack.late = LateRolls(self.stack.now, UNTIL_SEEN_S, self._tell_of_early_roll)

    def _tell_of_early_roll(self, typed: str) -> None:
        """Say that a roll was not used, as the line that would have asked for it was refused."""
        self._refusal = tr("Pick a line first, by the key before it. {typed} was not used.", typed=typed)

    def poll(self) -> bool:
        """Respell the line after a change to the campaign, to mean the same, or warn that it cannot."""
        before, after = self._typed_against, self._controller.view
        if before is after:
            return False
        self._typed_against, self._readings = after, Readings()
        if before.campaign is after.campaign:  # only the library has changed
            self._refusal = _(_REDIRECTED) if self._is_redirected else ""
            return True
        editor = self._editor
        counts_back = FIX.term.matches(editor.text.partition(" ")[0])
        line = None if counts_back else followed(editor.text, before, after)
        if line is None:
            self._is_redirected, self._refusal = True, _(_REDIRECTED)
        elif line != editor.text:
            editor.set(line, cursor=len(line.removesuffix(editor.after)))
            self._cycle = None
        return True

    def _finish(self, line: str, *, goes_on: bool = True) -> None:
        """Remember a line that was carried out for ↑ to recall, close, and call `done`.

        Any later steps are then taken. Unless it `goes_on`, as while rolls are owed, they wait on the line.
        """
        recalled = self._controller.recalled
        recalled[:] = [*(earlier for earlier in recalled[-_MOST_RECALLED:] if earlier != line), line]
        self.close()
        if self._adds_a_blank:
            self._mention_the_srd()
        self._done(line)
        later = self._controller.view.still_to_do(self._steps[1:])
        if postponed := self._postponed or BETWEEN_STEPS.join(later):
            following = Prompt(self.stack, self._controller, postponed, self._done, self._board_keys)
            self.stack.push(following)
            if later and goes_on and self._steps[0] == self._editor.text:  # unless the GM has changed it
                following.take_steps(later)

    def _mention_the_srd(self) -> None:
        """Say where monsters can be had, once, for a GM who typed too fast to see the preview."""
        srd = self._controller.srd
        if srd and srd.is_open and not srd.was_mentioned:
            srd.was_mentioned = True
            hint = _("The sheet is blank. `:download` gets the SRD's monsters.")
            self._controller.status.append((hint, Tone.QUIET))

    def busy(self) -> bool:
        """Return whether the line's hints are still being worked out."""
        return self._hints is not None and self._hints.background.busy

    def work(self) -> bool:
        """Work briefly on the line's hints, and return whether any was finished."""
        return self._hints is not None and self._hints.background.work()

    @property
    def is_typing(self) -> bool:
        """Return True, as letters go into the command line."""
        return True

    def show(self, display: Display) -> None:
        """Show the line with its preview, choices and keys, unless another mode is open over it."""
        if self.stack.modes[-1] is not self:
            return
        view, editor = self._view, self._editor
        if not (self._hints and self._hints.are_for(view, editor)):
            self._hints = Hints(view, editor, self._controller.selection.cursor)
        display.panel = partial(self._panel, self._hints)
        display.editor, display.label = editor, (" : ", "key")
        display.choices = partial(self._choices, self._hints.guide)
        is_picking = self._hints.begins_a_template or is_a_search(view, editor, self._hints.guide)
        opens_a_page = self._hints.topics or self._download_asked_for() or what_it_opens(editor.text)
        is_in_doubt = isinstance(self._hints.outcome, Refusal) and not self._refusal
        submit = _("suggest") if is_in_doubt else _("do it")
        usual = _("open") if opens_a_page else _("pick") if is_picking else submit
        arrows_pick = self._arrows_pick(self._cycle or (self._hints.guide, 0))
        display.keys = [
            (_("Enter"), _("give the trait now") if self._remedy else usual),
            ("Tab", _("complete")),
            ("↑↓", _("pick")) if arrows_pick else ("↑", _("earlier")),
            ("Esc", _("cancel")),
        ]
        if self._awaits_the_srd():
            display.keys = [("Esc", _("stop the download"))]
        if self._readings.lines:
            remedy = display.keys[:1] if self._remedy else []
            display.keys = [
                self._readings.key_hint,
                *remedy,
                display.keys[-1],
            ]

    def _panel(self, hints: Hints, width: int, height: int) -> Frame:
        """Return the lines above the command line: the verb's heading, any moves, the preview and any
        warning.
        """
        reading = hints.guide.reading or hints.reading
        title = reading.verb.term.spoken(language()) if reading else _("Command")
        heading = rule(title, width, _(reading.verb.help) if reading else _(_BY_PURPOSE))
        if hints.spelt_out:
            heading = rule(clip(hints.spelt_out, width - 4), width)
        users = self._whose_moves()[0] if self._attackers() else []
        warning = tr("The players will then see {scene:title}.", scene=hints.opens)
        lines = [
            heading,
            *(moves.summary(self._controller, users[0], width) if users else []),
            *self._preview(hints, width, height - 1),
            *(toned(warning, Tone.NOTICE, width) if hints.opens else []),
        ]
        if hints.lacks_a_monster and not self._refusal:
            lines += damage_lines(self._view, width)
        return lines + self._srd_lines(width, height - len(lines))

    def _srd_lines(self, width: int, height: int) -> Frame:
        """Return the news of any download, and the offer of one if the line lacks a monster."""
        wanted = self._srd_for_line()
        offer = wanted.offer_lines(width) if wanted and wanted.is_open and not self._refusal else []
        srd = self._controller.srd
        room = height - len(offer) if wanted else 0  # any other line gets the news in brief
        return (srd.news_lines(width, room) if srd else []) + offer

    def _refusal_lines(self, width: int, height: int) -> Frame:
        """Return the lines of the refusal, and under it the lines that are offered instead."""
        readings = self._readings.drawn(width, height)
        lines = toned(self._refusal, Tone.BAD, width)[: max(1, min(6, height - len(readings)))] + readings
        return lines + [[]] * (PREVIEW_ROWS - len(lines))

    def _preview(self, hints: Hints, width: int, height: int) -> Frame:
        """Return the lines that say what Enter will do, or why it is refused."""
        if self._refusal:
            return self._refusal_lines(width, height)
        if about := what_it_opens(self._editor.text):
            return [*paragraph(about, "good", width, (" → ", "good")), []][:PREVIEW_ROWS]
        srd = self._download_asked_for()
        if srd or hints.topics:
            shown = tr(
                "Show the page on {topics}", topics=srd.edition.title if srd else titles_of(hints.topics)
            )
            return [*paragraph(shown, "good", width, (" → ", "good")), []][:PREVIEW_ROWS]
        if hints.begins_a_template or self._awaits_the_srd():
            return [[]] * PREVIEW_ROWS
        return outcome_lines(self._controller.game, hints, width, height)

    def _choices(self, found: Guide, width: int, height: int) -> Frame:
        """Return the lines under the command line, with the choice that Tab has reached marked."""
        found, chosen = self._cycle or (found, -1)
        rows = 1 if self.stack.size[1] < 20 else 2
        return choice_lines(self._view, self._editor.before, found, chosen, rows, width)
