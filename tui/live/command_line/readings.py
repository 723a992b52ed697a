"""The lines that are offered in place of a refused one, and the keys that pick them."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from rules.language import parser
from rules.language.spelling import spell
from rules.language.verb import Command
from rules.language.who import members
from rules.model.messages import Incomplete, Message, Refusal
from rules.model.work import Work
from rules.views.commands import ADD, ATTACK, FIX, UNTRAINED
from tui.drawing.lines import Frame, cells, clip_middle, paragraph, width_of
from tui.drawing.view import View
from tui.live.core.editor import Editor
from tui.words.phrases import say, tr

_BEFORE_A_NUMBER = tuple(" =+-*/,(#")
# The preview of these gives figures, and leaves it to the line to say who does what.
_TOLD_AS_A_SENTENCE = ("attack", "condition", "damage", "heal", "joint", "roll", "use")
_IN_A_ROLL = "0123456789+-! "


class Readings(Struct, frozen=True):
    """Some lines to carry out in place of a refused one.

    Each is picked by its digit, or by its function key. Where a digit may well be meant as a number, only
    the function key picks.
    """

    lines: tuple[str, ...] = ()
    words: tuple[str, ...] = ()  # what each would do
    is_unfinished: bool = False  # a digit may be the next part of the refused line
    leads_to_a_roll: bool = False  # a digit may begin the roll that the GM expected to be asked for
    left_out: dict[str, list[str]] = {}  # the typed words that each line drops

    @property
    def labels(self) -> list[str]:
        """The key that is shown for each line."""
        prefix = "F" if self.is_unfinished or self.leads_to_a_roll else ""
        return [f"{prefix}{number}" for number in range(1, len(self.lines) + 1)]

    def by_key(self) -> dict[str, str]:
        """Return the line that each key picks."""
        function_keys = {f"f{number}": line for number, line in enumerate(self.lines, 1)}
        return function_keys | dict(zip(map(str.lower, self.labels), self.lines, strict=True))

    @property
    def key_hint(self) -> tuple[str, str]:
        """The keys that pick a line, and what they do, with the reason if they are not the digits."""
        keys = " ".join(self.labels)
        if self.is_unfinished:
            return keys, tr("do that instead (digits go on with the line)")
        if self.leads_to_a_roll:
            return keys, tr("do that instead (digits are for the roll)")
        return keys, tr("do that instead")

    def drawn(self, width: int, height: int) -> Frame:
        """Draw what each line would do after its key, and under that any typed words that it drops.

        The line itself follows if there is room beside the words, or if only it tells two choices apart.
        """
        frame: Frame = []
        has_two_rows_each = height > 2 * len(self.lines) + len(self.left_out)
        room = 2 * width - 30 if has_two_rows_each else width - 8
        shown = [clip_middle(words, room) for words in self.words]
        for label, line, text in zip(self.labels, self.lines, shown, strict=True):
            frame += paragraph(text, "bold", width, (f"   {label}  ", "key"))
            if text != line and width_of(frame[-1]) + cells(line) + 3 < width:
                frame[-1] = [*frame[-1], (f"   {line}", "dim")]
            elif shown.count(text) > 1:
                frame += paragraph(line, "dim", width, (" " * (len(label) + 5), ""))
            if words := self.left_out.get(line):
                note = tr("leaves out: {words}", words=" ".join(words))
                frame += paragraph(note, "warn", width, (" " * (len(label) + 5), ""))
        return frame


class _Choice(Struct, frozen=True):
    """A line that may be offered, with its command and what its preview tells, as far as it has those."""

    line: str
    command: Command | None = None
    told: Sequence[Message] = ()
    steps: Sequence["_Choice"] = ()  # if it is several lines in one
    skipped: Sequence[Message] = ()  # the remarks on those of a group who would not roll


def readings_for(view: View, refused: Editor, lines: list[str], left_out: dict[str, list[str]]) -> Readings:
    """Return the lines to offer for a refused one, each command once, with what else a digit could mean.

    If it is a line that asks the table for rolls, with one of them typed too soon, that line comes first.
    """
    if meant := _before_an_early_roll(view, refused.text):
        lines = [meant, *lines]
    distinct: dict[str, _Choice] = {}
    for choice in (_tried(view, line) for line in lines):
        distinct.setdefault(spell(choice.command, view.context()) if choice.command else choice.line, choice)
    choices = distinct.values()
    return Readings(
        lines=tuple(choice.line for choice in choices),
        words=tuple(_words_for(view, choice) for choice in choices),
        is_unfinished=_may_go_on_with_a_digit(view, refused),
        leads_to_a_roll=any(
            _leads_to_a_roll(view, step.command) for choice in choices for step in choice.steps or [choice]
        ),
        left_out=left_out,
    )


def _tried(view: View, line: str) -> _Choice:
    """Return a line with what is known of it."""
    with suppress(Refusal):
        meaning = view.understand(line)
        skipped = [remark for remark in meaning.preview.remarks if remark.template == UNTRAINED.template]
        return _Choice(line, meaning.reading.command(), meaning.preview.told, skipped=skipped)
    with suppress(Refusal):  # it may lack only a trait, which picking it asks for
        return _Choice(line, parser.parse(line, view.context()))
    return _Choice(line, steps=[_tried(view, step) for step in view.steps_in(line)])


def in_words(view: View, line: str) -> str:
    """Return what a line would do. One that is only the start of a command is returned as it is."""
    return _words_for(view, _tried(view, line))


def _words_for(view: View, choice: _Choice) -> str:
    """Return what a choice would do, step by step if it has several, or its line if that is no command."""
    if not choice.command:
        return tr(", and then ").join(_words_for(view, step) for step in choice.steps) or choice.line
    verb, args = choice.command.verb.term, choice.command.args
    text = " · ".join(say(message).removesuffix(".") for message in choice.told)
    if verb.en == "table":
        rows = " / ".join(row.text for row in args["rows"])
        return tr("Roll {dice} on the table: {rows}", dice=str(args["dice"]), rows=rows)
    if verb is FIX.term:
        with suppress(Refusal):  # the change may be no command, or name someone who has gone since
            instead = view.as_a_sentence(parser.parse(choice.line.split(maxsplit=2)[-1], view.context()))
            return tr("Correct the step: {what}", what=instead)
    if verb.en == "log":
        return tr("Only write it in your log")
    if verb.en == "prepare" and args.get("visible"):
        return tr("Start the scene {name}, which the players will see", name=args["name"])
    if verb.en == "prepare" and args.keys() == {"name"}:
        return tr("Prepare the scene {name} in secret", name=args["name"])
    if verb is ADD.term and text:
        return tr("Add {who}", who=f"{text} ({args['name']})" if "named" in args else text)
    if verb.en in _TOLD_AS_A_SENTENCE or not text:
        text = say(view.as_a_sentence(_by_the_living(view, choice.command)))
    text = " · ".join([text, *(say(remark).removesuffix(".") for remark in choice.skipped)])
    return text[:1].upper() + text[1:]


def _by_the_living(view: View, command: Command) -> Command:
    """Return an attack without the dead of a group that makes it. Any other command is left as it is."""
    attackers = members(view.context().scene, command.args["who"]) if command.verb.term is ATTACK.term else []
    living = tuple(attacker.id for attacker in attackers if not attacker.dead)
    return (
        Command(command.verb, command.args | {"who": living}) if 0 < len(living) < len(attackers) else command
    )


def as_a_question(view: View, lines: Sequence[str]) -> Work[str]:
    """Put some lines into words, one at a time, and return the question of which is meant."""
    choices = []
    for line in lines:
        choices.append(in_words(view, line))
        yield
    return tr("Enter lets you choose: {choices}", choices=" | ".join(dict.fromkeys(choices)))


def _may_go_on_with_a_digit(view: View, refused: Editor) -> bool:
    """Return whether a digit at the cursor could mend the line, as one would `Ana -`."""
    if refused.after:  # the GM is in the middle of changing it
        return True
    if not refused.before.endswith(_BEFORE_A_NUMBER):
        return False
    try:
        view.understand(f"{refused.before}1")
    except Refusal as refusal:
        return isinstance(refusal, Incomplete) or not refused.before.endswith(" ")
    return True


def _before_an_early_roll(view: View, refused: str) -> str:
    """Return a line without the numbers at its end, if it has some and would then ask for a roll, or ""."""
    start = refused.rstrip(_IN_A_ROLL)
    has_number = any(letter.isdecimal() for letter in refused[len(start) :])
    is_apart = refused[len(start) :].startswith(" ")  # and no part of a name such as Orc2
    return start if has_number and is_apart and _leads_to_a_roll(view, _tried(view, start).command) else ""


def _leads_to_a_roll(view: View, command: Command | None) -> bool:
    """Return whether a command may ask the table for a roll as soon as it is carried out."""
    if not command:
        return False
    try:
        needed = view.rolls_called_for(command, {})
    except Refusal:
        return False
    if needed and needed.owed:
        return True
    # A rehearsal stops at the first roll, and so never reaches the parry.
    if not (command.verb.term is ATTACK.term and view.pack.attack and view.pack.attack.parry):
        return False
    targets = command.args.get("targets")
    involved = (
        members(view.context().scene, (*command.args["who"], *targets)) if targets else view.cast.values()
    )
    return any(character.rolls_at_table for character in involved)
