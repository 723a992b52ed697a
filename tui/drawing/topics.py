"""What the GM can look up by name: monsters, spells, conditions and rules, each with its page."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from campaigns import bestiary
from rules.model.messages import N_, Refusal
from rules.model.pack import both
from rules.model.state import Character, Spell
from rules.model.terms import EVERYDAY_CONDITIONS
from rules.model.text import find, fold
from rules.views import people
from tui.drawing.lines import Frame, led, paragraph
from tui.drawing.sheet import sheet_to_read
from tui.drawing.stat_block import whole_block
from tui.drawing.view import View
from tui.words.catalogue import _, language
from tui.words.phrases import term, tr
from tui.words.reference import packs_own, rules_in_brief

MONSTER, SPELL, CONDITION, RULE = N_("monster"), N_("spell"), N_("condition"), N_("rule")
_LONGEST_LINE = 100


class Topic(Struct, frozen=True):
    """Something with a page of its own."""

    name: str
    kind: str  # in English
    spellings: tuple[str, ...]  # folded
    draw: Callable[[int], Frame]  # its page, for a width


def sheet_lines(view: View, character: Character, width: int) -> Frame:
    """Draw all of someone's stat block, or their sheet if they have no block."""
    if character.text:
        return whole_block(view, character, width)
    return [item.line for item in sheet_to_read(view, character, width)]


def _monster_lines(view: View, template: Character, width: int) -> Frame:
    """Draw a template as it would be on joining a scene."""
    apart = View(people.alone(view.campaign, template), language())
    return sheet_lines(apart, apart.cast[template.id], min(width, _LONGEST_LINE))


def _spell_lines(spell: Spell, width: int) -> Frame:
    """Draw a spell's level and figures, and then its text."""
    width = min(width, _LONGEST_LINE)
    facts = [tr("level {level}", level=spell.level) if spell.level else _("cantrip")]
    facts += [term("concentrating")] if spell.concentration else []
    facts += [tr("{trait:term} save", trait=spell.save)] if spell.save else []
    lines = paragraph(" · ".join(facts), "accent", width)
    if spell.amounts:
        amounts = " · ".join(f"{level}: {amount}" for level, amount in spell.amounts.items())
        lines += led([(f"{_('By level')} ", "dim")], amounts, width)
    return [*lines, [], *paragraph(spell.text, "", width)]


def _condition_lines(view: View, name: str, width: int) -> Frame:
    """Draw what the game's pack says of a condition, and who has it now."""
    pack, width = view.pack, min(width, _LONGEST_LINE)
    rule = pack.condition(name)
    said = [packs_own(rule.about)] if rule.about else []
    if not said:
        said += [_("They cannot act.")] if rule.idle else []
        said += [tr("Their rolls: {bonus}.", bonus=str(rule.bonus))] if rule.bonus else []
        said += [tr("Their attacks: {text:both}.", text=both(rule.attacking))] if rule.attacking else []
        said += [tr("Attacks on them: {text:both}.", text=both(rule.attacked))] if rule.attacked else []
        said += [f"{level}: {packs_own(text)}" for level, text in enumerate(rule.recalls, 1)]
    lines = [
        line
        for text in said or [_("This game has no rule for it, so it does only what you say.")]
        for line in paragraph(text, "", width)
    ]
    bearers = [
        character.name
        for character in view.cast.values()
        if any(pack.find(name, [status.known_as]) for status in character.bearing("condition").values())
    ]
    if bearers:
        lines += [[], *paragraph(tr("In this scene: {who:names}.", who=bearers), "accent", width)]
    return lines


def _rule_lines(text: str, width: int) -> Frame:
    """Draw one of the rules in brief."""
    return paragraph(text, "", min(width, _LONGEST_LINE))


def _all_topics(view: View) -> Iterator[Topic]:
    """Yield the pack's conditions and rules, then spells and monsters. The campaign's hide the library's."""
    for name in view.pack.conditions:
        spellings = tuple(map(fold, view.pack.term(name).spellings))
        shown = view.pack.spoken(name, language()).capitalize()
        yield Topic(shown, CONDITION, spellings, partial(_condition_lines, view, name))
    brief = rules_in_brief(view.pack, view.campaign.rules)
    for name, (heading, text) in zip(view.pack.notes, brief, strict=False):  # its source comes last
        yield Topic(
            heading, RULE, tuple(map(fold, view.pack.term(name).spellings)), partial(_rule_lines, text)
        )
    try:
        library = bestiary.load()
    except Refusal:  # `add` says what is wrong with it
        library = bestiary.Bestiary()
    spells = library.spells | {fold(spell.name): spell for spell in view.campaign.spells.values()}
    for folded, spell in spells.items():
        yield Topic(spell.name, SPELL, (folded,), partial(_spell_lines, spell))
    suits = bestiary.suits(view.campaign, None)
    sheets = {folded: sheet for folded, sheet in library.templates.items() if suits or not sheet.text}
    sheets |= {fold(sheet.name): sheet for sheet in view.campaign.templates.values()}
    for folded, sheet in sheets.items():
        yield Topic(sheet.name, MONSTER, (folded,), partial(_monster_lines, view, sheet))


def topics_with(view: View, typed: str) -> list[Topic]:
    """Return the topics with every typed word in their name: those called so, then those that begin so."""
    parts, whole = [fold(word) for word in typed.split()], fold(typed)
    if not whole:
        return []
    fitting = [
        topic
        for topic in view.remembered("topics", lambda: list(_all_topics(view)))
        if any(all(part in spelling for part in parts) for spelling in topic.spellings)
    ]
    plain = find(typed, (*EVERYDAY_CONDITIONS, *view.campaign.words.get("condition", ())))
    if plain and not view.pack.kind_of(plain):
        fitting.append(Topic(plain.capitalize(), CONDITION, (whole,), partial(_condition_lines, view, plain)))
    return sorted(
        fitting,
        key=lambda topic: (
            whole not in topic.spellings,
            not any(spelling.startswith(whole) for spelling in topic.spellings),
        ),
    )
