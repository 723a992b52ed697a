"""Sentences in which someone's name is followed by their ability, spell or weapon: `Ilsa fireball Orc`.

The table of rewrites cannot hold these, since the words that fit depend on that character's sheet.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from rules.language.deed_words import Details, details_in, without_level
from rules.language.phrases import pop_wording
from rules.language.sayings import verbs_said_by
from rules.language.search import Guess
from rules.language.slots.table import matches
from rules.language.verb import Context
from rules.language.who import Who, members, spell_names
from rules.language.words import Words, has_open_quote, in_quotes, quote
from rules.model import limits, terms
from rules.model.messages import Incomplete, Refusal, Unclear
from rules.model.pack import both
from rules.model.records import replace
from rules.model.state import Ability, Character
from rules.model.terms import Term
from rules.model.text import fold, has_word
from rules.packs.abilities import AbilityState, abilities_of, usable_called, words_of
from rules.packs.conditions import concentration_of
from rules.packs.features import as_held, in_language
from rules.packs.sheet import points_of, spelling_of
from rules.packs.spellbook import spellbook_of
from rules.packs.spells import slots_of

_MOST_WORDS = 24
_USES = Term(
    "uses", "usa", "use", "usar", "casts", "cast", "lanza", "lanzar", "conjura", "activates", "activa"
)
_UPCASTS = Term("upcasts", "upcast")
_DRINKS = Term("drinks", "bebe", "quaffs", "se bebe", "se toma", "toma")
_IS_REACHED_BY = Term(
    *("takes", "sufre", "take", "enters", "enter", "walks into", "is in", "are in", "is caught in"),
    *("sufren", "recibe", "reciben", "entra en", "entran en", "está en", "están en"),
)
_ONE = Term("a", "una", "an", "un", "the", "la")
_THEIR = Term("his", "su", "her", "its", "their")
_MULTIATTACK = Term("multiattack", "ataque múltiple", "multiattacks", "multiataque")
# Each verb, with what it adds to `attack`.
_STRIKES = {
    Term("attacks", "ataca", "hits", "golpea", "stabs", "swings", "slashes", "strikes", "apuñala"): "",
    Term("shoots", "dispara", "fires"): "ranged",
}
_ROLLS = Term("rolls", "tira", "hace")
# Each way to tell how a roll went, with a number for an example.
_OUTCOMES = {
    Term("fails", "falla", "failed"): 8,
    Term("passes", "supera", "passed", "makes", "made", "succeeds on", "pasa"): 12,
}
_LEVELS_UP = Term("levels up", "sube de nivel", "level up", "gains a level", "gana un nivel")
_FOR = Term("for", "para")
_WITH = Term("with", "con")
_NATURAL = Term("nat", "natural")
_LAIR = Term("lair action", "acción de guarida", "lair actions", "lair", "guarida")
# Each stands for any ability that has its first word in its name, as `fire breath` does.
_BY_ONE_WORD = (
    Term("breath", "aliento", "breathes", "breath weapon", "sopla", "exhala"),
    Term("smite", "castigo", "smites", "castiga"),
    Term("rage", "furia", "se enfurece", "entra en furia"),
)


class Deed(Struct, frozen=True):
    """The commands that a sentence about an ability or a weapon may stand for."""

    guesses: list[Guess]
    unknown: list[str] = []  # words after its name that were left to the grammar
    is_named_in_full: bool = False  # whether it is an ability on their sheet, with a name of several words


class _Means(Struct, frozen=True):
    """Something that a character can act with."""

    sort: Literal["ability", "weapon", "circumstance", "routine", "spell"]  # a `spell` is not on their sheet
    name: str


def deed_in(typed: str, context: Context) -> Deed | None:
    """Return what a line says that someone does with an ability or a weapon, if it says any such thing."""
    words = Words(typed.replace(": ", " "))
    if not words or len(words) > _MOST_WORDS or has_open_quote(typed):
        return None
    if not Who().surely_starts(words, context) and words.spell_out(_LAIR):
        return _of_a_lair(words, list(context.scene.cast.values()), context)
    is_used = words.pop_term(_USES)
    if not words or (verbs_said_by(words.peek().raw, context) and not Who().surely_starts(words, context)):
        return None
    for count, names in matches("who", words, context):
        if deed := _of_a_lingering_spell(names, words.after(count), context):
            return deed
    for count, name in matches("one", words, context):
        actors = members(context.scene, Who().first_of(Words(name), context))
        actors = [actor for actor in actors if not actor.dead] or actors
        if len(actors) == 1:
            return _deed_of(actors[0], words.after(count), context, is_used=is_used)
    return None


def _keeps_up(caster: Character, spell: str, context: Context) -> bool:
    """Whether a character is concentrating on a lingering spell."""
    return any(status.spell == spell for status in concentration_of(context.pack, caster))


def _of_a_lingering_spell(targets: str, words: Words, context: Context) -> Deed | None:
    """Return the use `again` of a spell that someone keeps up, for words such as `takes moonbeam`."""
    if not words.pop_term(_IS_REACHED_BY):
        return None
    words.pop_term(terms.DEFINITE_ARTICLE)
    spell = _spell_among([words.after(0).line], context) if words else ""
    lines = [
        f"use {spell_names(context.scene, [caster])} {in_quotes(spell)} {targets} again"
        for caster in context.scene.cast.values()
        if spell and _keeps_up(caster, spell, context)
    ]
    return Deed([Guess(line, is_sure=len(lines) == 1, may_coin=False) for line in lines]) if lines else None


def _deed_of(actor: Character, words: Words, context: Context, *, is_used: bool) -> Deed | None:
    """Return what the words after a character's name say that they do. `is_used` if a verb came before it."""
    _check_is_no_roll_of_an_effect(actor, words.after(0), context)
    _check_is_no_new_level(actor, words.after(0), context)
    if words.pop_term(_DRINKS):
        return _of_a_drink(actor, words, context)
    if not _named(actor, words, context)[1]:  # a name may begin as a verb does
        is_used |= words.pop_term(_USES) or words.pop_term(_UPCASTS)
        words.pop_term(_THEIR)
    count, found = _named(actor, words, context)
    if not found and words.spell_out(_LAIR):
        return _of_a_lair(words, [actor], context)
    if not found and (blow := _of_a_called_blow(actor, words.after(0), context)):
        return blow
    if not found:
        rest, level = without_level(words.after(0).line)
        line = f"use {spell_names(context.scene, [actor])} {rest} level={level}"
        return Deed([Guess(line, may_coin=False)]) if is_used and level else None
    details = details_in(words.after(count).line, actor, context)
    if found[0].sort == "weapon" and count == 1 and details.others:
        return None  # as in `Orc bites Ana in the leg`, whose known words are offered
    is_foreign = found[0].sort == "spell" and not (is_used or _keeps_up(actor, found[0].name, context))
    if is_foreign and count == 1 and not _may_be_cast(actor, words.peek().raw, found[0], details, context):
        return None
    lines = [line for means in found for line in _lines(actor, means, details, context)]
    is_sure = details.is_sure and len(lines) == 1 and not is_foreign
    is_whole = count > 1 and found[0].sort == "ability" and not details.is_legendary
    return Deed([Guess(line, is_sure, may_coin=False) for line in lines], details.others, is_whole)


def _check_is_no_roll_of_an_effect(actor: Character, words: Words, context: Context) -> None:
    """Refuse words such as `death save 12`, as that is rolled when a turn starts. Offer to type it ahead."""
    outcome = next((said for said in _OUTCOMES if words.pop_term(said)), None)
    words.pop_term(_ROLLS)
    if not words.pop_term(_ONE):
        words.pop_term(_THEIR)
    for effect, rule in context.pack.effects.items():
        if not (rule.roll_title and pop_wording(words, Term(*both(rule.roll_title)))):
            continue
        title = in_language(rule.roll_title, context.language)
        if effect not in actor.bearing("effect"):
            raise Incomplete("{who:names} makes no roll for {name}.", who=[actor.name], name=title)
        said = [word.raw for word in words.ahead(len(words)) if not _NATURAL.matches(word.raw)]
        if outcome and not said:
            raise Incomplete(
                "Give the number on the die, as in `{who:quoted} {name} {number}`.",
                who=actor.name,
                name=title,
                number=_OUTCOMES[outcome],
            )
        if len(said) != 1 or not said[0].isdecimal():
            raise Incomplete(
                "That roll is asked for as {who}'s turn starts. Press Esc, and then Tab for the next turn "
                "or Space to end the round.",
                who=actor.name,
            )
        purpose = f"{_FOR.spoken(context.language)}={quote(context.pack.spoken(effect, context.language))}"
        raise Unclear(
            "That roll is made as {who}'s turn starts. To keep this until then, write {lines:commands}.",
            who=actor.name,
            lines=[context.line("rolled", spell_names(context.scene, [actor]), said[0], purpose)],
        )


def _check_is_no_new_level(actor: Character, words: Words, context: Context) -> None:
    """Refuse words such as `levels up`, and offer to set the next level if the sheet has one."""
    pack = context.pack
    if not (pack.has("spells") and words.pop_term(_LEVELS_UP)) or words:
        return
    trait = spelling_of(pack, "level", actor.traits)
    if not trait:
        raise Incomplete("{who} has no level yet. Give one as in `set Ana level=2`.", who=actor.name)
    level = f"{quote(trait)}={points_of(pack, actor, trait) + 1}"
    raise Incomplete(
        "Write {lines:commands}, and `set` their new hit points too.",
        lines=[context.line("set", spell_names(context.scene, [actor]), level)],
    )


def _of_a_called_blow(actor: Character, words: Words, context: Context) -> Deed | None:
    """Return an attack that names no weapon and calls its roll, as `shoots Orc, nat 20` does."""
    verb = next((verb for verb in _STRIKES if words.spell_out(verb)), None)
    if not (verb and context.pack.has("called")):
        return None
    words.pop_term(verb)
    details = details_in(words.after(0).line, actor, context)
    said = [word for word in details.others if not _WITH.matches(word)]
    are_options = all(matches("option", Words(word), context) for word in said)
    if not are_options or details.level or details.is_again or not details.has_the_roll:
        return None
    lines = _lines(actor, _Means("routine", ""), replace(details, others=[_STRIKES[verb], *said]), context)
    return Deed([Guess(line, details.is_sure, may_coin=False) for line in lines])


def _of_a_drink(actor: Character, words: Words, context: Context) -> Deed | None:
    """Return the drinking of a potion that the game knows. With none on their sheet, it only heals them."""
    if not words.pop_term(_ONE):
        words.pop_term(_THEIR)
    pack, who = context.pack, spell_names(context.scene, [actor])
    name = pack.english(words.after(0).line)
    if not (name in pack.abilities and has_word(name, "potion")):
        return None
    if usable_called(pack, actor, name):
        return Deed([Guess(f"use {who} {in_quotes(name)}", may_coin=False)])
    command = as_held(pack, actor, pack.abilities[name], Ability(), "en").do
    return Deed([Guess(command.replace(f" {terms.SELF.en} ", f" {who} "), may_coin=False)])


def _may_be_cast(actor: Character, word: str, spell: _Means, details: Details, context: Context) -> bool:
    """Whether one word is meant as a spell that they lack. It may be an everyday one, as in `Orc sleeps`."""
    if verbs_said_by(word, context) or context.phrasebook.has_word(word) or details.others:
        return False
    return bool(spellbook_of(context.pack).find(word) or slots_of(context.pack, actor))


def _forms_of(words: Words, count: int) -> list[str]:
    """Return the next words folded, and then as they would be without a verb's `s`, as in `misty steps`."""
    said = fold("".join(word.text for word in words.ahead(count)).rstrip(",").replace("-", ""))
    return [said, said.removesuffix("s"), said.removesuffix("es")]


def _held_by(actor: Character, context: Context) -> Iterator[tuple[_Means, list[str]]]:
    """Yield all that is on a character's sheet to act with, and its names. Abilities come first."""
    pack = context.pack
    for name, ability in abilities_of(pack, actor).items():
        spanish = spellbook_of(pack).spanish[ability.spell.name] if ability.spell else ()
        yield _Means("ability", name), [name, *words_of(pack, ability), *spanish]
    for name in actor.weapons if pack.has("called") else ():  # elsewhere, numbers mean other things
        spell = spellbook_of(pack).find(name) if pack.has("spells") else ""
        yield _Means("weapon", name), [name, *(spellbook_of(pack).spanish[spell] if spell else ())]
    for name in actor.circumstances:
        if name in pack.circumstances and pack.circumstances[name].adds is not None:
            yield _Means("circumstance", name), pack.both(name)
    if pack.has("called"):
        yield _Means("routine", ""), list(_MULTIATTACK.spellings)


def _named(actor: Character, words: Words, context: Context) -> tuple[int, list[_Means]]:
    """Return how many of the next words name something to act with, and all that they may name."""
    held: dict[str, _Means] = {}
    for means, names in _held_by(actor, context):
        for name in names:
            held.setdefault(fold(name.replace("-", "")), means)
    for count in range(min(len(words), limits.NAME_WORDS), 0, -1):
        forms = _forms_of(words, count)
        if own := [held[form] for form in forms if form in held]:
            return count, own[:1]
        for term in _BY_ONE_WORD:
            if words.spell_out(term) == count and (own := _having(term, list(held.values()))):
                return count, own
        if spell := _spell_among(forms, context):
            return count, [_Means("spell", spell)]
    return 0, []


def _having(term: Term, held: list[_Means]) -> list[_Means]:
    """Return the abilities that have a term as a word of their name, each once."""
    abilities = (means for means in dict.fromkeys(held) if means.sort == "ability")
    return [means for means in abilities if has_word(means.name, term.en) or has_word(means.name, term.es)]


def _spell_among(forms: list[str], context: Context) -> str:
    """Return the game's spell that the first of some words names, or ""."""
    if not context.pack.has("spells"):
        return ""
    return next(filter(None, map(spellbook_of(context.pack).find, forms)), "")


def _lines(actor: Character, means: _Means, details: Details, context: Context) -> list[str]:
    """Return the command for acting with something, or two if its number may mean two things."""
    who, targets = spell_names(context.scene, [actor]), ",".join(details.targets)
    level = [f"level={details.level}"] if details.level else []
    rolled = [f"rolled={','.join(details.numbers)}"] if details.numbers else []
    ability = usable_called(context.pack, actor, means.name) if means.sort in ("ability", "spell") else None
    if ability is None:
        how = {"weapon": f"with={in_quotes(means.name)}", "circumstance": means.name.replace(" ", "-")}
        aside = ["legendary"] if details.is_legendary else []  # which `attack` refuses, as it would not pay
        start, rolls_to_hit = ["attack", who, targets, how.get(means.sort, ""), *aside], True
    else:
        targets = "" if _is_whom_they_hit(actor, ability, targets, context) else targets
        start = ["use", who, in_quotes(means.name), targets]
        if details.is_again and ability.spell and ability.spell.rule.lingers:
            start.append("again")
        rolls_to_hit = ability.rule.do.startswith("attack ")
    if rolls_to_hit and details.has_an_amount and len(details.numbers) == 1:
        rolled = [f"rolled=hit,{details.numbers[0]}"]
    if ability and ability.feature and ability.feature.is_a_pool:
        rolled = details.numbers
    endings = [level + rolled]
    is_bare = len(details.numbers) == 1 and not (details.has_an_amount or details.has_the_roll)
    if rolls_to_hit and is_bare and rolled[0][-1].isdigit():
        endings.append([*level, f"rolled=hit,{details.numbers[0]}"])
    elif ability and _may_be_a_level(actor, ability, details, context):
        endings.append([f"level={details.numbers[0]}"])
    return [" ".join(filter(None, [*start, *details.others, *ending])) for ending in endings]


def _is_whom_they_hit(actor: Character, ability: AbilityState, targets: str, context: Context) -> bool:
    """Whether an ability adds to its user's last blow, and they last attacked just the one named."""
    if not (targets and ability.rule.do.startswith(f"{terms.SMITE.en} ")):
        return False
    return len(actor.targets) == 1 and Who().first_of(Words(targets), context) == tuple(actor.targets)


def _may_be_a_level(actor: Character, ability: AbilityState, details: Details, context: Context) -> bool:
    """Whether a line's one number could be a slot of the caster's, as well as what their dice showed."""
    if details.level or details.has_an_amount or not (ability.spell and ability.spell.level):
        return False
    levels = (level for level in slots_of(context.pack, actor) if level >= ability.spell.level)
    return any(details.numbers == [str(level)] for level in levels)


def _of_a_lair(words: Words, owners: list[Character], context: Context) -> Deed | None:
    """Return the lair actions that a line may mean. One is sure only if a word of its name singles it out."""
    actions = [
        (owner, name)
        for owner in owners
        for name, ability in abilities_of(context.pack, owner).items()
        if ability.timing == "lair"
    ]
    words.pop_term(_LAIR)
    if not actions:
        if not context.pack.has("spells"):
            return None
        raise Refusal(
            "No lair action is on a sheet here. `ability WHO NAME timing=lair do COMMAND` gives one."
        )
    named = actions
    while words and not terms.SMALL_WORDS.matches(words.peek().raw):
        if not (fewer := [(owner, name) for owner, name in named if has_word(name, words.peek().text)]):
            break
        named = fewer
        words.pop()
    guesses, rest = [], words.after(0).line
    for owner, name in named:
        lines = _lines(owner, _Means("ability", name), details_in(rest, owner, context), context)
        guesses += [Guess(line, is_sure=len(named) == 1, may_coin=False) for line in lines]
    return Deed(guesses)


def names_an_ability(typed: str, context: Context) -> bool:
    """Whether a line has in it the name of an ability of someone here, or a spell's name of several words."""
    words = Words(typed)
    if len(words) > _MOST_WORDS:
        return False
    held = {
        fold(name)
        for character in context.scene.cast.values()
        for means, names in _held_by(character, context)
        if means.sort in ("ability", "circumstance")
        for name in names
    }
    # In `magic missile Orc 3d4+3`, the GM has said what it does, and nobody is named as its user.
    has_dice = any(matches("dice", words.after(start), context) for start in range(len(words)))
    for start in range(int(has_dice), len(words)):
        rest = words.after(start)
        for count in range(1, min(len(rest), limits.NAME_WORDS) + 1):
            said = _forms_of(rest, count)[0]
            if said in held or (count > 1 and _spell_among([said], context)):
                return True
    return False
