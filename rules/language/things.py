"""The names of things: when two are one, which are known, and how one is said with its count."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rules.language.directory import singulars
from rules.language.plurals import is_plural, plural, singular
from rules.model import terms
from rules.model.scene import Scene
from rules.model.state import Campaign, Thing
from rules.model.terms import Term
from rules.model.text import fold, is_slip_for
from rules.packs.shelf import pack_of

STASH = Term("stash", "fondo", "party", "grupo", "alijo", "bote", "group")
EXPERIENCE = Term(*terms.XP.spellings, "exp", "experience", "experiencia", "puntos de experiencia")
_SHORTEST_SLIP = 4  # shorter names, such as those of coins, are all a letter apart
_ASIDE = r"\([^()]{0,200}\)"
_BETWEEN_THINGS = r"[,;.] |\.$| (?:and|y) "
_COUNT = r"^(?:(?:and|y) )?(?:[0-9][0-9d.,]{0,9}x?|an?|the|one|una?|el|la|los|las) "
_UNLEARNT = Thing()


@lru_cache(maxsize=8192)
def _forms(name: str) -> frozenset[str]:
    """Return a name folded, and every singular that it may be the plural of."""
    if EXPERIENCE.matches(name):
        return frozenset([terms.XP.en])
    first, _, rest = name.partition(" ")
    by_first_word = (form + fold(rest) for form in singulars(first) if len(form) > 1)
    by_last_word = (form for form in singulars(name) if len(form) > 1)
    return frozenset([fold(name), *by_first_word, *by_last_word])


def same_thing(typed: str, names: Iterable[str]) -> str | None:
    """Return the one of these names that is the typed one, in the singular or the plural, or None."""
    forms, folded = _forms(typed), fold(typed)
    if EXPERIENCE.matches(typed):
        return next(filter(EXPERIENCE.matches, names), None)
    # Two plurals that only share a false singular, as `canes` and `cans` do, are two things.
    alike = [name for name in names if fold(name) in forms or folded in _forms(name)]
    return next((name for name in alike if fold(name) == folded), alike[0] if alike else None)


@lru_cache(maxsize=8192)
def _forms_of_words(name: str) -> frozenset[str]:
    """Return the forms of every word of a name."""
    return frozenset(form for word in name.split() for form in _forms(word))


def things_with_words(typed: str, names: Iterable[str]) -> list[str]:
    """Return those of the names that have every typed word, as `llave de hierro` has `llaves`."""
    wanted = [word for word in typed.split() if not terms.SMALL_WORDS.matches(word)]
    forms = _forms(wanted[0]) if wanted else frozenset()
    likely = (name for name in names if not forms.isdisjoint(_forms_of_words(name)))
    return [name for name in likely if all(same_thing(word, name.split()) for word in wanted)]


def things_meant(typed: str, names: Iterable[str]) -> list[str]:
    """Return the name that is the typed one, or failing that, all that have its words."""
    names = list(names)
    return [same] if (same := same_thing(typed, names)) else things_with_words(typed, names)


def things_near(typed: str, names: Iterable[str]) -> list[str]:
    """Return those of the names that the typed one may be a slip for, be short for, or run on from."""
    names = list(names)
    forms = [form for form in _forms(typed) if len(form) >= _SHORTEST_SLIP]
    lengths = {len(form) + difference for form in forms for difference in (-1, 0, 1)}
    slips = [
        name
        for name in names
        for other in _forms(name)
        if len(other) in lengths and any(is_slip_for(form, other) for form in forms)
    ]
    first, *others = typed.split() or [""]
    begun = same_thing(first, names) if others and not terms.OF.matches(others[0]) else None  # `gp rooms`
    return list(dict.fromkeys([*slips, *filter(None, [begun]), *things_with_words(typed, names)]))


def known_things(scene: Scene) -> list[str]:
    """Return the name of every thing that the campaign has met, or that someone here carries."""
    return list(dict.fromkeys(_every_mention(scene)))


def things_in_the_notes(scene: Scene) -> tuple[str, ...]:
    """Return the things that this scene's notes list after a word such as `Loot:`."""
    encounter = scene.encounter
    return _treasure_in(encounter.section.text if encounter.section else ()) + _treasure_in(encounter.notes)


@lru_cache(maxsize=16)
def _treasure_in(lines: tuple[str, ...]) -> tuple[str, ...]:
    """Return the names in each line of treasure, and in the items of a list under a bare label."""
    names: list[str] = []
    is_under_a_label = False
    for line in filter(str.strip, lines):
        text = line.replace("*", "").strip("-+#_ ")
        label, _, listed = text.partition(":")
        if terms.TREASURE.matches(label.strip("_ ")):
            is_under_a_label = not listed.strip()
        elif is_under_a_label := is_under_a_label and line.lstrip().startswith(("- ", "* ", "+ ")):
            listed = text
        else:
            continue
        parts = re.split(_BETWEEN_THINGS, re.sub(_ASIDE, "", listed))
        names += (re.sub(_COUNT, "", part.strip(), flags=re.IGNORECASE) for part in parts)
    return tuple(filter(None, names))


def _every_mention(scene: Scene) -> Iterator[str]:
    """Yield the things that the campaign remembers, and then those of the stash and the cast."""
    yield from scene.campaign.things
    yield from scene.campaign.stash
    for character in scene.cast.values():
        yield from character.things


def name_for(campaign: Campaign, name: str, count: int, language: str) -> str:
    """Return what so many of a thing are called: as the GM has said it, or else by the language's rules."""
    if name == terms.XP.en:
        return terms.XP.spoken(language)
    pack = pack_of(campaign)
    if not is_plural(name) and any(pack.term(tally).matches(name) for tally in pack.tallies):  # `3 heat`
        return name
    said = campaign.things.get(name, _UNLEARNT)
    if count == 1:
        return said.one or singular(name)
    return said.many or (name if is_plural(name) else plural(name, language))


def counted(campaign: Campaign, name: str, count: int, language: str) -> str:
    """Return a thing with its count, as in `1 torch` and `40 silver`. One set of `lockpicks` has none."""
    said = name_for(campaign, name, count, language)
    if said.startswith("+"):  # `1 +1 dagger` looks like a sum
        return f"{count} × {said}" if count != 1 else f"a {said}" if language == "en" else said
    return said if count == 1 and is_plural(said) else f"{count} {said}"
