"""The pages of what can be looked up: a monster, a spell, a condition or a rule."""

from collections.abc import Sequence

from campaigns.fifth_edition_text import parts_of
from campaigns.notebook.text import Section
from rules.model.pack import both
from rules.model.state import Character, Spell
from rules.views import people
from tui.drawing.lines import Frame, led, paragraph
from tui.drawing.sheet import sheet_to_read
from tui.drawing.stat_block import whole_block
from tui.drawing.view import View
from tui.words.catalogue import _, language
from tui.words.phrases import term, tr
from tui.words.reference import packs_own

_LONGEST_LINE = 100


def as_a_section(lines: Sequence[str]) -> Section:
    """Return a text of the library as a section with no heading, to be drawn or quoted as notes are."""
    return Section("", 0, 0, "", "\n".join(lines))


def passage_lines(lines: Sequence[str], width: int) -> Frame:
    """Draw a whole text of the library, with its emphasis, lists and tables."""
    from campaigns.notebook.blocks import blocks_of  # its parser loads slowly
    from tui.drawing.notes import section_lines

    return section_lines(blocks_of(as_a_section(lines)), (), min(width, _LONGEST_LINE))


def sheet_lines(view: View, character: Character, width: int) -> Frame:
    """Draw all of someone's stat block, or their sheet if they have no block."""
    if character.text:
        return whole_block(view, character, width)
    return [item.line for item in sheet_to_read(view, character, width)]


def monster_lines(view: View, template: Character, width: int) -> Frame:
    """Draw a template as it would be on joining a scene, and then its armour and hit dice as written."""
    apart = View(people.alone(view.campaign, template), language())
    width = min(width, _LONGEST_LINE)
    lines = sheet_lines(apart, apart.cast[template.id], width)
    for part in parts_of(template.text):
        if part.kind == "field" and part.key in ("ac", "hp") and not part.body.isdecimal():
            lines += led([(f"{part.title} ", "dim")], part.body, width)
    return lines


def spell_lines(spell: Spell, width: int) -> Frame:
    """Draw a spell whose whole text is not known: its level and figures, and then its short text."""
    width = min(width, _LONGEST_LINE)
    facts = [tr("level {level}", level=spell.level) if spell.level else _("cantrip")]
    facts += [term("concentrating")] if spell.concentration else []
    facts += [tr("{trait:term} save", trait=spell.save)] if spell.save else []
    lines = paragraph(" · ".join(facts), "accent", width)
    if spell.amounts:
        amounts = " · ".join(f"{level}: {amount}" for level, amount in spell.amounts.items())
        lines += led([(f"{_('By level')} ", "dim")], amounts, width)
    return [*lines, [], *paragraph(spell.text, "", width)]


def condition_lines(view: View, name: str, whole_text: Sequence[str], width: int) -> Frame:
    """Draw what the game's pack says of a condition, who has it now, and any `whole_text` of the library."""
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
    if whole_text:
        lines += [[], [(f" {_('In full')}", "title")], *passage_lines(whole_text, width)]
    return lines


def rule_lines(text: str, width: int) -> Frame:
    """Draw one of the rules in brief."""
    return paragraph(text, "", min(width, _LONGEST_LINE))
