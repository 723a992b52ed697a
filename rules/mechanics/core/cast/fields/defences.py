"""Resistances, vulnerabilities and immunities that are written with no number, as `resists fire` is."""

from rules.language.new_words import is_known
from rules.language.references import kinds_of
from rules.language.verb import Context
from rules.language.words import Words
from rules.mechanics.core.cast.fields.field import Field, has_a_value_at
from rules.mechanics.core.cast.scores import IMMUNE, IMMUNITIES, RESIST, VULNERABLE, WHOLLY
from rules.model import terms
from rules.model.terms import Term

_RESISTS = Term(*RESIST.spellings, "resistant", "resistente", "resistance")
_LABELS = {
    _RESISTS: ("resistances", "resistencias", "damage resistances", "resistencias al daño"),
    VULNERABLE: ("vulnerabilities", "vulnerabilidades", "vulnerability", "damage vulnerabilities"),
    IMMUNE: ("immunities", "inmunidades", "immunity", "damage immunities", "condition immunities"),
}
_WRITTEN = {
    defence: Term(*(label + colon for label in (*defence.spellings, *labels) for colon in ("", ":")))
    for defence, labels in _LABELS.items()
}
_TO = Term(*terms.TO.spellings, "el", "a la")
_HALF = "50%"


def _entry(defence: Term, word: str, context: Context) -> tuple[tuple[str, str], str] | None:
    """Return the key and the value for a defence against a word, or None if nothing is known by it."""
    pack, name = context.pack, terms.canonical(word.lower())
    is_a_kind = bool(pack.health) and is_known("kind", name, context)
    if defence is not IMMUNE:
        entry = ((VULNERABLE.en, name), WHOLLY) if defence is VULNERABLE else ((RESIST.en, name), _HALF)
        return entry if is_a_kind else None
    if pack.find(name, (*kinds_of(pack), *pack.hazards)):
        return (RESIST.en, name), WHOLLY
    return ((IMMUNITIES, name), terms.YES.en) if is_a_kind or is_known("condition", name, context) else None


def defences(words: Words, context: Context) -> Field | None:
    """Find `resists fire`, `Resistances: fire`, `vulnerable al frío` or `immune to poison and charmed`."""
    labels = {defence: words.spell_out(written) for defence, written in _WRITTEN.items()}
    defence = max(labels, key=labels.__getitem__)
    if not labels[defence]:
        return None
    rest, entries, length = words.without(labels[defence]), {}, 0
    rest.pop_term(_TO)
    while rest and not has_a_value_at(rest, 1) and (entry := _entry(defence, rest.pop().raw, context)):
        entries[entry[0]], length = entry[1], len(words) - len(rest)
        if not (rest and (rest.peek().raw == "," or terms.AND.matches(rest.peek().raw))):
            break
        rest.pop()
        rest.pop_term(_TO)
    return Field(length, entries) if entries else None
