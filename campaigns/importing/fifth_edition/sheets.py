"""Makes sheets of stat blocks, and reports all that is left to the GM."""

import re
from collections.abc import Iterator

from campaigns.importing.fifth_edition.actions import Actions
from campaigns.importing.fifth_edition.block import StatBlock
from campaigns.importing.fifth_edition.circumstances import with_circumstances
from campaigns.importing.fifth_edition.defences import is_at_times, read_defences
from campaigns.importing.fifth_edition.leftovers import leftovers
from campaigns.importing.fifth_edition.numbers import Numbers
from campaigns.importing.fifth_edition.spellcasting import Spells
from campaigns.importing.hit_points import read_hit_points, with_hit_points
from rules.model import limits
from rules.model.messages import Message, Refusal
from rules.model.pack import Pack, both
from rules.model.records import replace
from rules.model.state import Character
from rules.model.text import check_name, check_text

_BEFORE_WORDS = re.compile(r"[0-9]+(?= ?\(|[.,;]? (?!d ?[0-9]|(?:of|de) [0-9])(?:[^\W\d_]|[+·]))")
_QUOTED_LETTERS = 60


class Converter:
    """Makes sheets of blocks, and remembers what they could not hold."""

    def __init__(self, spells: Spells) -> None:
        self._spells = spells
        self._has_made_any = False
        self._odd: list[str] = []
        self._unused: list[Message] = []
        self._without_hp: list[str] = []
        self._conditional: list[str] = []
        self._single_attack: list[str] = []

    def sheet(self, block: StatBlock) -> Character:
        """Return the character that a stat block describes, and remember what it could not hold."""
        name, text = check_name(block.name), block.text()
        number = _BEFORE_WORDS.match(block.field("hp"))
        points = number[0] if number else block.field("hp")
        now = read_hit_points(block.hp_left) if block.hp_left else None
        most = read_hit_points(points) if points else None
        numbers, defences = Numbers(block), read_defences(block)
        actions = Actions(block, numbers.modifiers, self._spells)
        sheet = with_hit_points(
            replace(
                actions.sheet,
                name=name,
                player=block.player,
                traits=numbers.traits | actions.sheet.traits,
                resist=defences.resist,
                vulnerable=defences.vulnerable,
                immune=tuple(dict.fromkeys(defences.immune)),
                notes=tuple(self._notes(name, [*defences.at_times, *block.notes.splitlines()])),
                xp=min(numbers.xp, limits.POINTS),
                text=text,
            ),
            now,
            most,
        )
        sheet = with_circumstances(self._with_leftovers_marked(block, sheet, numbers), block.entries)
        self._has_made_any = True
        if numbers.unread:
            self._odd.append(f"{name} ({', '.join(numbers.unread)})")
        if not (now or most):
            self._without_hp.append(name)
        if any(map(is_at_times, sheet.notes)):
            self._conditional.append(name)
        if actions.is_multiattack_unclear:
            self._single_attack.append(name)
        return sheet

    def with_actions(self, sheet: Character, block: StatBlock) -> Character:
        """Return a sheet with the weapons and abilities of a block that has nothing but actions.

        Those that the GM must play, wholly or in part, are its notes too.
        """
        actions = Actions(block, Numbers(block).modifiers, self._spells)
        read = actions.sheet
        if actions.is_multiattack_unclear:
            self._single_attack.append(block.name)
        left = [f"{entry.title}. {entry.body}" for entry in block.entries if entry.name in read.by_hand]
        return replace(
            sheet,
            weapons=sheet.weapons | read.weapons,
            abilities=sheet.abilities | read.abilities,
            tracks=read.tracks | sheet.tracks,
            traits=read.traits | sheet.traits,
            by_hand=tuple(dict.fromkeys((*sheet.by_hand, *read.by_hand))),
            notes=(*sheet.notes, *self._notes(block.name, left)),
        )

    def _with_leftovers_marked(self, block: StatBlock, sheet: Character, numbers: Numbers) -> Character:
        """Return a sheet with a mark on each part that was not all used, and remember the words to report."""
        left = list(leftovers(block, sheet, numbers))
        if quoted := [f'"{_start_of(leftover.words)}"' for leftover in left if leftover.words]:
            self._unused.append(
                Message(
                    "{who}: these words were not used, and have a * on the sheet: {words:everyone}.",
                    who=sheet.name,
                    words=list(dict.fromkeys(quoted)),
                )
            )
        marks = (leftover.mark[: limits.NAME_LETTERS].strip() for leftover in left)
        return replace(sheet, by_hand=tuple(dict.fromkeys((*sheet.by_hand, *filter(None, marks)))))

    def _notes(self, name: str, lines: list[str]) -> Iterator[str]:
        """Yield each line that can be kept as a note, and remember the others for the report."""
        for line in filter(str.strip, lines):
            try:
                yield check_text(" ".join(line.split()))
            except Refusal:
                self._odd.append(f"{name} ({line[: limits.NAME_LETTERS]})")

    def remarks(self, pack: Pack) -> Iterator[Message]:
        """Yield the report's lines on all the blocks so far: what was missing, assumed or left to the GM."""
        if self._without_hp and pack.health:
            yield Message("Hit points were empty, so the default applies: {who:names}.", who=self._without_hp)
        if self._conditional:
            yield Message(
                "Resistances that hold only at times are in the notes, for you to apply: {who:everyone}.",
                who=self._conditional,
            )
        if self._single_attack:
            yield Message(
                "One blow a turn, as their multiattack is unclear (`weapon` can give more): {who:everyone}.",
                who=self._single_attack,
            )
        yield from self._unused
        if self._odd:
            yield Message("Missing, or cannot be read: {what:everyone}.", what=self._odd)
        if self._has_made_any and not is_fifth_edition(pack):
            yield Message(
                "These are fifth-edition sheets, and this campaign's game, {game:both}, cannot play them as "
                "they are. Change it with the command `system srd51` or `system srd52`.",
                game=both(pack.title),
            )


def _start_of(words: str) -> str:
    """Return as much of some words as the report quotes, on one line."""
    words = " ".join(words.split())
    return words if len(words) <= _QUOTED_LETTERS else f"{words[:_QUOTED_LETTERS].rstrip()}…"


def is_fifth_edition(pack: Pack) -> bool:
    """Return whether a game can play stat blocks, as one whose attacks roll against `ac` can."""
    return pack.attack.against == "ac"
