"""Finds rolls with a target, such as `DC 13 Dex save or 2d6 bludgeoning` and `CD 15 de Sabiduría`."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct

from campaigns.notebook.offers import game_words
from campaigns.notebook.offers.dice import can_be_thrown
from campaigns.notebook.offers.game_words import Said
from campaigns.notebook.offers.prose import ALONE, DICE, Found, Prose, Sentence, any_of, as_dice, whole
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.offers.times import spelt
from rules.language.durations import length_ahead
from rules.language.saves import HALVES_IT
from rules.language.words import Words, quote
from rules.model import terms
from rules.model.records import replace

_DC = any_of("dc", "cd")
_TARGET = re.compile(
    rf"\b(?:{_DC}(?: [^\W\d]{{3,20}})?|(?P<difficulty>difficulty|dificultad))"
    r"[ :=-]{0,3}(?P<number>[0-9]{1,2})(?![\w%])"
    rf"|{ALONE}(?P<before>[0-9]{{1,2}}) {_DC}\b(?![ :=-]{{0,3}}[0-9])",
    re.IGNORECASE,
)
_SAVE = whole("save", "saves", "saving throw", "salvación", "salvar", "ts")
_OF_A_CASTER = re.compile(r"(?:spell|spell save|conjuros?)\W{0,3}$", re.IGNORECASE)
_HALVED = any_of(HALVES_IT, "halved", "medio daño", "1/2", "½")
# In `half speed` and `a half-orc`, the half is not of the damage.
_OF_SOMETHING_ELSE = any_of(
    *("speed", "cover", "hour", "mile", "orc", "elf", "dragon", "velocidad", "movimiento", "camino")
)
_HALF = re.compile(
    rf"(?<!speed )(?<!speed is )(?<!velocidad a la )(?<!\w){_HALVED}(?!\w)"
    rf"(?![ -](?:(?:of|de|del|its|their|your|an?|su|la) ){{0,2}}{_OF_SOMETHING_ELSE})",
    re.IGNORECASE,
)
_ON_A_FAILURE = whole(
    *("or", "fail", "fails", "failed", "failure", "taking", "to avoid", "else", "otherwise"),
    *("o", "si falla", "si fallan", "fallo", "si no", "para evitar"),
)
# What a failure leads to may come first, as in `3d10 bludgeoning and prone on a failure`.
_THAT_ON_A_FAILURE = re.compile(
    r"(?: damage| condition)? (?:on an? fail(?:ure|ed \w+(?: throw)?)?|if (?:they|it|you) fails?"
    r"|si (?:se |la )?fallan?|al fallar|(?:en caso de|con un) fallo)\b",
    re.IGNORECASE,
)
_ON_A_SUCCESS = whole("success", "successful", "succeeds", "éxito")
_OF_AN_OUTCOME = whole(
    *("success", "successful", "succeed", "succeeds", "save", "saves", "pass", "passes", "failure", "failed"),
    *("éxito", "supera", "superan", "salva", "salvan", "salvación", "pasa", "pasan", "fallo", "falla"),
    *("half damage", "mitad de daño", "mitad del daño"),
)
_DAMAGE = re.compile(
    rf"{ALONE}(?P<dice>{DICE})\)?"
    rf"(?P<points>(?: (?:de |of )?{any_of(terms.POINTS)}\b){{0,2}})(?: de| of| por)? ?"
)
_NEAR = 45  # letters between a target and its trait
_FAR = 110  # and between a target and what a failure leads to
_MOST_OUTCOMES = 2  # sentences after a target's own, as in `Failure: 3d6 fire. Success: half.`


class _Harm(Struct, frozen=True):
    """What a failure leads to, as it follows `damage them` or `condition them`, and where it is said."""

    words: str
    start: int
    end: int


def _trait_of(
    text: str, target: re.Match[str], start: int, end: int, surroundings: Surroundings
) -> Said | None:
    """Return the trait that is nearest to a target, between two positions. A skill beats its score."""

    def distance(said: Said) -> int:
        return max(0, said.start - target.end(), target.start() - said.end + 1)

    start, end = max(start, target.start() - _NEAR), min(end, target.end() + _NEAR)
    named = surroundings.cached(game_words.traits).found_in(text, start, end)
    is_english = "cd" not in target[0].lower()
    for short in surroundings.cached(game_words.short_traits).found_in(text, start, end):
        if not text[short.start : short.end].islower() or (is_english and distance(short) <= 2):
            named.append(short)
    if not named:
        return None
    # In `Athletics DC 12, Acrobatics DC 15`, what follows the comma is the next target's.
    nearest = min(named, key=lambda said: distance(said) + 3 * ("," in text[target.end() : said.start]))
    for skill in named:
        if skill.word in surroundings.pack.traits.falls_back and 0 < skill.start - nearest.end <= 2:
            return Said(skill.word, nearest.start, skill.end + text.startswith(")", skill.end))
    return nearest


def _damage_in(text: str, start: int, end: int, surroundings: Surroundings) -> list[_Harm]:
    """Return the dice between two positions that are said to be damage, or are of a kind of damage."""
    harms = []
    for said in _DAMAGE.finditer(text, max(0, start), end) if surroundings.pack.health else ():
        kinds = surroundings.cached(game_words.damage_kinds).found_in(text, said.end(), said.end() + 20)
        dice = as_dice(said["dice"])
        if not can_be_thrown(dice):
            continue
        if kinds and kinds[0].start == said.end():
            harms.append(_Harm(f"{dice} {kinds[0].word}", said.start(), kinds[0].end))
        elif said["points"]:
            harms.append(_Harm(dice, said.start(), said.end("points")))
    return harms


def _condition_in(text: str, start: int, end: int, surroundings: Surroundings) -> _Harm | None:
    """Return the first condition between two positions, with how long it lasts if that follows."""
    for said in surroundings.cached(game_words.conditions).found_in(text, start, end):
        words = Words(re.split("[,;)]", text[said.end : said.end + _NEAR])[0])
        if (length := length_ahead(words)) and not words.peek().raw.startswith(("in", "en")):
            lasts = f"{quote(said.word)} for {spelt(length)}"
            return _Harm(lasts, said.start, said.end + words.peek(length.words - 1).end)
        return _Harm(quote(said.word), said.start, said.end)
    return None


def _said_before_a_failure(
    text: str, start: int, end: int, surroundings: Surroundings
) -> tuple[list[_Harm], _Harm | None]:
    """Return the damage and the condition that lead straight up to words such as `on a failure`."""
    if not (failure := _THAT_ON_A_FAILURE.search(text, start, end)):
        return [], None
    clause = max(start, *(text.rfind(mark, start, failure.start()) for mark in ",;:."))
    damage = _damage_in(text, start, failure.start() + len(" damage"), surroundings)
    condition = _condition_in(text[: failure.start()], clause, failure.start(), surroundings)
    leads_up = any(harm and harm.end >= failure.start() for harm in (*damage, condition))
    return (damage, condition) if leads_up else ([], None)


def _outcomes_after(sentences: Sequence[Sentence]) -> str:
    """Return the first of some sentences that go on to say what a save does, if one of them halves it."""
    outcomes = takewhile(lambda text: not _TARGET.search(text), (sentence.text for sentence in sentences))
    said = ""
    for text in outcomes:
        if not _OF_AN_OUTCOME.search(text):
            break
        said += f". {text}"
        if _HALF.search(text):
            return said
    return ""


def _command(
    text: str, target: re.Match[str], start: int, end: int, option: str, surroundings: Surroundings
) -> tuple[str, int, int]:
    """Return the command for a target whose words lie between two positions, and the words that say it."""
    first, last = target.span()
    is_a_casters = _OF_A_CASTER.search(text, max(start, first - _NEAR), first)
    trait = None if is_a_casters else _trait_of(text, target, start, end, surroundings)
    if not trait:
        return f"roll them trait {option}", first, last
    half = _HALF.search(text, last, end)
    if not half and (before := _damage_in(text, max(start, first - _NEAR), first, surroundings)):
        half = _HALF.search(text, before[-1].end, first)  # as in `3d6 poison, halved by a DC 11 Con save`
    first, last, end = min(first, trait.start), max(last, trait.end), min(end, last + _FAR)
    pack = surroundings.pack
    said_save = _SAVE.search(text, max(start, first - 25), min(end, last + 15))
    is_a_save = (said_save or half) and pack.traits.save_endings and trait.word in pack.traits.scores
    if said_save and is_a_save:
        first, last = min(first, said_save.start()), max(last, said_save.end())

    early_damage, early_condition = _said_before_a_failure(text, last, end, surroundings)
    failure = _ON_A_FAILURE.search(text, last, end)
    if failure and (success := _ON_A_SUCCESS.search(text, failure.end(), end)):
        end = success.start()
    after = failure.end() if failure else last if half else end
    damage = early_damage or _damage_in(text, after, end, surroundings)
    if half and not damage:  # as in `3d6 poison, DC 11 Con for half`
        damage = _damage_in(text, last, end, surroundings)
        damage = damage or _damage_in(text, max(start, first - _NEAR), first, surroundings)[-1:]
    condition = early_condition or (_condition_in(text, after, end, surroundings) if failure else None)
    harms = [*damage, *filter(None, [condition])]
    first, last = min([first, *(harm.start for harm in harms)]), max([last, *(harm.end for harm in harms)])

    hurt = "damage them " + " + ".join(harm.words for harm in damage[:2])
    otherwise = f" else condition them {condition.words}" if condition else ""
    if damage and (is_a_save or (half and pack.traits.save_endings)):
        return f"{hurt} save={trait.word} {option}{'' if half else ' saved=none'}{otherwise}", first, last
    rolled = trait.word + (pack.traits.save_endings[0] if is_a_save else "")
    return f"roll them {quote(rolled)} {option}{f' else {hurt}' if damage else otherwise}", first, last


def checks_in(prose: Prose, surroundings: Surroundings) -> Iterator[Found]:
    """Yield an offer for each target of a roll. One that this game has no use for is listed, and not lit."""
    has_dc = "dc" in surroundings.pack.options
    sentences = prose.sentences if _TARGET.search(prose.text.replace("\n", " ")) else []
    for following, sentence in enumerate(sentences, 1):
        targets, start = list(_TARGET.finditer(sentence.text)), 0
        text = sentence.text + _outcomes_after(sentences[following : following + _MOST_OUTCOMES])
        ends = [*(target.start() for target in targets[1:]), len(text)]
        for target, end in zip(targets, ends, strict=False):
            number = int(target["number"] or target["before"])
            option = f"{'dc' if has_dc else 'difficulty'}={number}"
            command, first, start = _command(text, target, start, end, option, surroundings)
            start = min(start, len(sentence.text))
            said = sentence.text[first:start]
            start += said.count("(") > said.count(")") and sentence.text.startswith(")", start)
            offer = prose.offer("check", sentence.start + first, sentence.start + start, [command], dc=number)
            if not (
                has_dc
                or (target["difficulty"] and game_words.takes_option("roll", "difficulty", surroundings))
            ):
                offer = replace(offer, command=None, is_lit=False)
            yield Found(offer, sentence.start + target.start())
