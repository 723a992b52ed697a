"""What the GM can look up: monsters, spells, conditions and rules, by name or by words of their text."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import TypeVar

from msgspec import Struct

from campaigns import bestiary
from campaigns.library_files import Bestiary
from campaigns.notebook.letters import for_comparing
from rules.model.messages import N_, Message
from rules.model.state import Character
from rules.model.terms import EVERYDAY_CONDITIONS
from rules.model.text import find, fold
from tui.drawing.lines import Frame
from tui.drawing.topic_pages import condition_lines, monster_lines, passage_lines, rule_lines, spell_lines
from tui.drawing.view import View
from tui.words.catalogue import _, language
from tui.words.reference import rules_in_brief

MONSTER, SPELL, CONDITION, RULE = N_("monster"), N_("spell"), N_("condition"), N_("rule")
_FEWEST_LETTERS_OF_A_MENTION = 3
_Item = TypeVar("_Item")


class Topic(Struct, frozen=True):
    """Something with a page of its own."""

    name: str
    kind: str  # in English
    spellings: tuple[str, ...]  # folded
    draw: Callable[[int], Frame]  # its page, for a width
    text: tuple[str, ...] = ()  # the lines in which a search looks for a mention
    template: Character | None = None  # a monster's

    @property
    def label(self) -> str:
        """Its kind as it is shown, with its edition if it is a monster that only the other one has."""
        edition = self.template.edition if self.template else ""
        return f"{_(self.kind)}, {edition}" if edition else _(self.kind)


def _library_of(view: View) -> Bestiary:
    """Return what the campaign may look up in the library. Another game gets only the GM's plain sheets."""
    library = bestiary.for_campaign(view.campaign)
    return library if bestiary.edition_of(view.campaign) else Bestiary(templates=library.templates)


def _conditions_and_rules(view: View, library: Bestiary) -> Iterator[Topic]:
    """Yield the pack's conditions, each with the library's text on it, and then the rules of both."""
    pack, passages = view.pack, library.rules | library.conditions
    for name in pack.conditions:
        spellings = tuple(map(fold, pack.term(name).spellings))
        key = next((spelling for spelling in spellings if spelling in passages), None)
        text = passages.pop(key).lines if key else ()
        shown = pack.spoken(name, language()).capitalize()
        yield Topic(shown, CONDITION, spellings, partial(condition_lines, view, name, text), text)
    brief = rules_in_brief(pack, view.campaign.rules)
    for name, (heading, said) in zip(pack.notes, brief, strict=False):  # its source comes last
        yield Topic(heading, RULE, tuple(map(fold, pack.term(name).spellings)), partial(rule_lines, said))
    for key, passage in passages.items():
        kind = CONDITION if key in library.conditions else RULE
        yield Topic(passage.name, kind, (key,), partial(passage_lines, passage.lines), passage.lines)


def _spells(view: View, library: Bestiary) -> Iterator[Topic]:
    """Yield the spells, with the library's whole text unless the campaign words one otherwise."""
    own = {fold(spell.name): spell for spell in view.campaign.spells.values()}
    for key, spell in (library.spells | own).items():
        is_the_librarys = key in library.spells and library.spells[key].text == spell.text
        if is_the_librarys and (whole := library.spell_texts.get(key)):
            yield Topic(spell.name, SPELL, (key,), partial(passage_lines, whole.lines), whole.lines)
        else:
            yield Topic(spell.name, SPELL, (key,), partial(spell_lines, spell), (spell.text,))


def _monsters(view: View, library: Bestiary) -> Iterator[Topic]:
    """Yield the campaign's templates, and then the library's monsters of other names."""
    own = {fold(sheet.name): sheet for sheet in view.campaign.templates.values()}
    others = {key: sheet for key, sheet in library.templates.items() if key not in own}
    for key, sheet in (own | others).items():
        yield Topic(sheet.name, MONSTER, (key,), partial(monster_lines, view, sheet), sheet.text, sheet)


def _remembered(view: View, make: Callable[[View], list[_Item]]) -> list[_Item]:
    """Return what `make` gives, which is kept until the view or the library changes, as in a download."""
    library = bestiary.for_campaign(view.campaign)
    # The library is kept with the list, so that no later one can have its id.
    return view.remembered((make, id(library)), lambda: (make(view), library))[0]


def _topics(view: View) -> list[Topic]:
    """Make the list of all the topics."""
    library = _library_of(view)
    return [*_conditions_and_rules(view, library), *_spells(view, library), *_monsters(view, library)]


def all_topics(view: View) -> list[Topic]:
    """Return all that the campaign can look up: conditions, rules, spells and then monsters."""
    return _remembered(view, _topics)


def _faults(view: View) -> list[Message]:
    """Make the list of what is wrong with the library."""
    problems = bestiary.damage_for(view.campaign)
    return [Message("Part of the library is left out. {problem}", problem=problem) for problem in problems]


def library_faults(view: View) -> list[Message]:
    """Return what is wrong with each part of the library that the campaign has to go without."""
    return _remembered(view, _faults)


def topics_with(view: View, typed: str) -> list[Topic]:
    """Return the topics with every typed word in their name: those called so, then those that begin so."""
    parts, whole, as_spaced = (
        [fold(word) for word in typed.split()],
        fold(typed),
        for_comparing(typed.strip()),
    )
    if not whole:
        return []
    fitting = [
        topic
        for topic in all_topics(view)
        if any(all(part in spelling for part in parts) for spelling in topic.spellings)
    ]
    plain = find(typed, (*EVERYDAY_CONDITIONS, *view.campaign.words.get("condition", ())))
    if plain and not view.pack.kind_of(plain):
        draw = partial(condition_lines, view, plain, ())
        fitting.append(Topic(plain.capitalize(), CONDITION, (whole,), draw))
    return sorted(
        fitting,
        key=lambda topic: (
            whole not in topic.spellings,
            not any(spelling.startswith(whole) for spelling in topic.spellings),
            as_spaced not in for_comparing(topic.name),  # `fireb` is Fireball before it is Fire Bolt
        ),
    )


@lru_cache(maxsize=4096)
def _comparable(text: tuple[str, ...]) -> str:
    """Return a topic's text without case or accents."""
    return for_comparing(" ".join(text))


def topics_mentioning(view: View, typed: str) -> list[Topic]:
    """Return the topics whose text has the typed words, one after another."""
    phrase = " ".join(for_comparing(typed).split())
    if len(phrase) < _FEWEST_LETTERS_OF_A_MENTION:
        return []
    return [topic for topic in all_topics(view) if phrase in _comparable(topic.text)]
