"""Spells as a field: `spells: shield, fireball`, or one that is written as an attack."""

import re
from functools import partial

from rules.language.verb import Context
from rules.language.words import Words, in_quotes
from rules.mechanics.core.cast.arming import Arming
from rules.mechanics.core.cast.fields.features import (
    name_of,
    name_words,
    only_named,
    spell_uses,
    take_grant,
)
from rules.mechanics.core.cast.fields.field import Field, follows_a_mark, is_mark, take_match
from rules.mechanics.core.cast.fields.lists import StartsAField, is_an_end, listed
from rules.mechanics.core.cast.fields.weapons import weapon
from rules.mechanics.core.cast.granting import Grant
from rules.mechanics.core.cast.scores import ABILITIES, TRAITS, WEAPONS, Scores
from rules.model.events import Remark
from rules.model.messages import N_
from rules.model.records import replace
from rules.model.terms import Term
from rules.packs.spellbook import spellbook_of

NOT_IN_THE_BOOK = Remark(
    "spell-unknown", N_("Kept with a *, as the game has no such spell: {names:terms}. Play it yourself.")
)
AS_IN_THE_BOOK = Remark(
    "spell-as-in-book", N_("{name} spends a slot, and its dice are the game's own for that slot's level.")
)

_LABELS = (
    *("spells", "conjuros", "hechizos", "cantrips", "trucos", "prepared spells", "spells prepared"),
    *("known spells", "spells known", "conjuros preparados", "conjuros conocidos"),
)
_ONLY_WITH_A_COLON = ("prepared", "always prepared", "spellbook", "preparados", "hechizos preparados")
SPELLS = Term(*(f"{label}:" for label in (*_LABELS, *_ONLY_WITH_A_COLON)))
_BARE_LABEL = Term(*_LABELS)
ATTACK_BONUS = "spell-attack"
_MAGICAL = "magical"
_DC = re.compile(r"\((?:save )?(?:DC|CD) ([0-9]{1,2})\):(?= |$)", re.IGNORECASE)
_LEVEL_HEADING = re.compile(
    r"(?:[1-9](?:st|nd|rd|th|\.?º)(?: level| nivel)?|(?:level|nivel) [1-9]):(?= |$)", re.IGNORECASE
)


def has_spells(context: Context) -> bool:
    """Whether the game has spells. This does not read its book."""
    return context.pack.has("spells")


def label_length(words: Words, context: Context) -> int:
    """Return how many of the next words are the label of a list of spells, which is 0 if they are not."""
    return (words.spell_out(SPELLS) or words.spell_out(_BARE_LABEL)) if has_spells(context) else 0


def spell_attack(words: Words, context: Context) -> Field | None:
    """Find a spell that is written as a weapon is, such as `fire bolt +7 2d10 fire`.

    A cantrip is a magical weapon with the line's figures. Any other must spend a slot, so it is listed.
    """
    if not (has_spells(context) and (found := weapon(words, context))) or len(found.entries) != 1:
        return None
    [((_, written), arming)] = found.entries.items()
    if not isinstance(arming, Arming) or arming.bonus is None or words.peek().quoted:
        return None
    book = spellbook_of(context.pack)
    if not (name := book.find(written)) or not book.rule(name).hit:
        return None
    rule = book.rule(name)
    if rule.level:
        given = {(ABILITIES, name): Grant(is_listed=True), (TRAITS, ATTACK_BONUS): f"{arming.bonus:+}"}
        return Field(found.length, given, remarks=(AS_IN_THE_BOOK(name=written),))
    kinds = context.pack.health.kinds if context.pack.health else ()
    kind = arming.kind or next((word for word in rule.hit.split() if word in kinds), None)
    marks = (_MAGICAL,) if _MAGICAL in context.pack.circumstances else None
    arming = replace(arming, kind=kind, reach=arming.reach or rule.reach, circumstances=marks)
    return replace(found, entries={(WEAPONS, written): arming}, is_sure=True, refusal=None)


def _known(words: Words, context: Context, starts_a_field: StartsAField) -> Field | None:
    """Find a spell of the book with any count of uses, if its item ends there or another field follows."""
    book, written = spellbook_of(context.pack), name_words(words)
    for count in range(len(written), 0, -1):
        if name := book.find(name_of(written[:count])):
            rest = words.without(count)
            grant = replace(take_grant(rest), is_listed=True)
            if not grant.amount and (is_an_end(rest) or starts_a_field(rest, context)):
                return Field(len(words) - len(rest), {(ABILITIES, name): grant})
    return None


def _item(words: Words, context: Context, starts_a_field: StartsAField) -> Field | None:
    """Find a spell of the book in a list, after any heading such as `1st:`."""
    heading = take_match(_LEVEL_HEADING, rest := words.without(0))
    found = (spell_attack(rest, context) or _known(rest, context, starts_a_field)) if rest else None
    return replace(found, length=found.length + len(words) - len(rest)) if found and heading else found


def _unknown(words: Words, context: Context, starts_a_field: StartsAField) -> Field | None:
    """Find a name in a list that the book lacks, and remark on it."""
    if not (found := only_named(words, context, starts_a_field, is_a_spell=True)):
        return None
    return replace(found, remarks=(NOT_IN_THE_BOOK(names=[name for _, name in found.entries]),))


def spell_list(words: Words, context: Context, starts_a_field: StartsAField) -> Field | None:
    """Find a label, with any `(DC 13):`, and its spells. With no colon, it takes only those of the book."""
    if not (label := label_length(words, context)):
        return None
    dc = take_match(_DC, rest := words.without(label))
    known, unknown = (
        partial(find, context=context, starts_a_field=starts_a_field) for find in (_item, _unknown)
    )
    found = listed(words, len(words) - len(rest), known, unknown if dc or words.spell_out(SPELLS) else None)
    return (
        replace(found, entries={(TRAITS, "spell-dc"): int(dc[1]), **found.entries}) if found and dc else found
    )


def lone_spell(words: Words, context: Context) -> Field | None:
    """Find a spell of the book that stands alone between marks, such as `Divine Smite` or `shield 1/day`.

    One word by itself is left alone, since a `shield` or a `light` is more often a thing.
    """
    if not (has_spells(context) and follows_a_mark(words) and (written := name_words(words))):
        return None
    rest = words.without(len(written))
    grant = replace(take_grant(rest), is_listed=True)
    if grant.amount or (rest and not is_mark(rest.peek())) or not (grant.uses or len(written) > 1):
        return None
    name = spellbook_of(context.pack).find(name_of(written))
    return Field(len(words) - len(rest), {(ABILITIES, name): grant}) if name else None


def spell_spells(scores: Scores, context: Context) -> str:
    """Return the spells among some fields as a list that reads back as the same, or "" if there are none."""
    spelt = [
        " ".join([in_quotes(name), *spell_uses(grant, context)])
        for (table, name), grant in scores.items()
        if table == ABILITIES and grant.is_listed
    ]
    return f"{SPELLS.spoken(context.language)} {', '.join(spelt)};" if spelt else ""
