"""An ability as a field: `Uncanny Dodge`, `Wild Shape 2/short rest` or `Second Wind (1d10+5)`."""

import re

from rules.dice.notation import read_amount
from rules.language.numbers import Number
from rules.language.verb import Context
from rules.language.words import Word, Words, in_quotes
from rules.mechanics.core.cast.fields.field import (
    AND,
    FIGURE_WORDS,
    Field,
    follows_a_mark,
    is_letters,
    starts_an_option,
    take_match,
)
from rules.mechanics.core.cast.fields.lists import StartsAField, is_an_end, listed
from rules.mechanics.core.cast.granting import Grant
from rules.mechanics.core.cast.scores import ABILITIES, CIRCUMSTANCES, Scores
from rules.model import terms
from rules.model.messages import Refusal
from rules.model.pack import AbilityRule, Back, Pack
from rules.model.records import replace
from rules.model.terms import Term
from rules.model.text import check_name

FEATURES = Term("features:", "aptitudes:", "class features:", "rasgos de clase:", "abilities:", "feats:")
NAME_WORDS = 6
_MOST_BARE_USES = 6  # a higher number in brackets may as well be what the ability heals or adds

# How each moment is written after a count. The first two spellings are those that are shown.
_MOMENTS: dict[Back, tuple[str, ...]] = {
    "short": (
        *("short rest", "descanso corto", "short or long rest", "descanso corto o largo", "descanso breve"),
        *("short", "corto", "sr", "rest", "descanso"),
    ),
    "long": (
        "long rest",
        "descanso largo",
        "descanso prolongado",
        "long",
        "largo",
        "lr",
        "day",
        "día",
        "dia",
    ),
    "turn": ("turn", "turno", "round", "asalto"),
    "scene": ("scene", "escena", "encounter", "encuentro"),
    "session": ("session", "sesión", "sesion"),
}
_BACK = {spelling: back for back, spellings in _MOMENTS.items() for spelling in spellings}
_ENDS = r"(?= |$)"
_USES = re.compile(
    r"(?P<open>\()?(?P<uses>[0-9]{1,4})(?:[x×]| uses?| usos?| times| veces| vez)?(?: ?/ ?| (?:per|por|al|a) )"
    rf"(?P<back>{'|'.join(sorted(_BACK, key=len, reverse=True))})(?(open)\)){_ENDS}",
    re.IGNORECASE,
)
_DICE = r"\+?[0-9]{0,3}d[0-9]{1,3}(?: ?[-+] ?[0-9]{1,3})?"
_AMOUNT = re.compile(rf"(?P<open>\()?(?P<amount>{_DICE}|(?(open)\+?[0-9]{{1,4}}|(?!)))(?(open)\)){_ENDS}")
_POOL = re.compile(
    rf"(?P<open>\()?(?P<uses>[0-9]{{1,4}})(?: (?:points|puntos))?(?(open)(?: hp| pg)?\)){_ENDS}"
)
_BARE_NUMBER = re.compile(rf"\((?P<number>[0-9]{{1,4}})\){_ENDS}")
_USES_AND_AMOUNT = re.compile(
    rf"\((?P<uses>[^(),;]{{3,40}}) ?[,;] (?:(?:heals|cura) )?(?P<amount>{_DICE})\){_ENDS}", re.IGNORECASE
)


def _amount(found: re.Match[str]) -> str:
    """Return the dice or the number that was matched, as a sheet holds it."""
    return str(read_amount(found["amount"].lstrip("+"))).replace(" ", "")


def take_grant(words: Words, *, is_a_pool: bool = False) -> Grant:
    """Take the uses and the amount that follow an ability's name, in either order. There may be neither."""
    grant = Grant()
    both = take_match(_USES_AND_AMOUNT, words.without(0))
    if both and (uses := _USES.fullmatch(both["uses"].strip())):
        take_match(_USES_AND_AMOUNT, words)
        return Grant(Number().parse(uses["uses"]), _BACK[uses["back"].casefold()], _amount(both))
    while words:
        if not grant.uses and (found := take_match(_USES, words)):
            grant = replace(grant, uses=Number().parse(found["uses"]), back=_BACK[found["back"].casefold()])
        elif is_a_pool and not grant.uses and (found := take_match(_POOL, words)):
            grant = replace(grant, uses=Number().parse(found["uses"]))
        elif not (is_a_pool or grant.amount) and (found := take_match(_AMOUNT, words)):
            grant = replace(grant, amount=_amount(found))
        else:
            break
    return grant


def name_words(words: Words) -> list[Word]:
    """Return the next words that may be part of an ability's name: one in quotes, or a few of letters."""
    if words.peek().quoted:
        return [words.peek()] if words.peek().key is None and words.peek().text.strip() else []
    ahead = words.ahead(NAME_WORDS)
    is_plain = [all(is_letters(Word(part, 0)) for part in word.raw.split("/")) for word in ahead]
    return ahead[: is_plain.index(False)] if False in is_plain else ahead


def name_of(written: list[Word]) -> str:
    """Return the name that some words give. Only one in quotes keeps its capitals."""
    return written[0].text if written[0].quoted else " ".join(word.raw.lower() for word in written)


def _rule_called(pack: Pack, name: str) -> AbilityRule | None:
    """Return the pack's ability of a name, unless every player has it without being given it."""
    rule = pack.abilities.get(pack.english(name))
    return rule if rule and not rule.players else None


def ends_a_field(words: Words) -> bool:
    """Whether nothing, a mark or a word comes next, and so no value that would make a trait of a name."""
    return not words or not (words.peek().raw[0] in "0123456789+-=(" or words.peek().raw in ("none", "to"))


def _doubt_about(name: str, number: str) -> Refusal:
    """Return the refusal of a number in brackets that may not be a feature's uses."""
    return Refusal(
        "It is not clear what ({number}) is for {name}. Write uses as `2/long rest`, an amount as `(2d6)` "
        "or `(+2)`, or leave it out.",
        name=name,
        number=number,
    )


def _the_games(words: Words, written: list[Word], context: Context) -> Field | None:
    """Find one of the pack's abilities, by the longest name that fits."""
    for count in range(len(written), 0, -1):
        name = name_of(written[:count])
        if not (rule := _rule_called(context.pack, name)):
            continue
        rest = words.without(count)
        bare = None if rule.pool else take_match(_BARE_NUMBER, rest)
        grant = take_grant(rest, is_a_pool=rule.pool)
        if bare:
            uses = int(bare["number"])
            if grant.uses or rule.blows > 1 or not 0 < uses <= _MOST_BARE_USES:
                return Field(len(words) - len(rest), refusal=_doubt_about(name, bare["number"]))
            grant = replace(grant, uses=uses)
        if grant.amount and not rule.amount:
            return None
        is_a_longer_name = count < len(written) and _USES.match(_after(words, written))
        if grant == Grant() and (is_a_longer_name or not ends_a_field(rest)):
            return None  # as in `rage 3/3`, or `Rage of the Bear 1/day`
        is_sure = grant != Grant() or count > 1 or follows_a_mark(words)
        return Field(
            len(words) - len(rest), {(ABILITIES, context.pack.english(name)): grant}, is_sure=is_sure
        )
    return None


def _circumstance(words: Words, written: list[Word], context: Context) -> Field | None:
    """Find one of the pack's circumstances that a sheet can have, with its dice if it adds any."""
    pack = context.pack
    for count in range(len(written), 0, -1):
        typed, rest = name_of(written[:count]), words.without(count)
        name = next((name for name in pack.circumstances if pack.term(name).matches(typed)), "")
        rule = pack.circumstances.get(name)
        if not rule or rule.weapon or rule.condition:
            continue
        if rule.adds is not None and (bare := take_match(_BARE_NUMBER, rest)):  # dice, or points
            return Field(len(words) - len(rest), refusal=_doubt_about(typed, bare["number"]))
        found = take_match(_AMOUNT, rest) if rule.adds is not None else None
        if found or ends_a_field(rest):
            return Field(len(words) - len(rest), {(CIRCUMSTANCES, name): _amount(found) if found else ""})
    return None


def _after(words: Words, written: list[Word]) -> str:
    """Return the few words that follow a name."""
    return " ".join(word.raw for word in words.without(len(written)).ahead(FIGURE_WORDS))


def _counted(words: Words, written: list[Word], context: Context) -> Field | None:
    """Find an ability of any name that has so many uses."""
    rest = words.without(len(written))
    if not (grant := take_grant(rest)).uses:
        return None
    is_set_off = follows_a_mark(words) or written[0].quoted
    if not is_set_off and (starts_an_option(words, context) or AND.matches(written[0].raw)):
        return None
    doubt = None
    if not is_set_off and list(context.args) in ([], ["name"]):
        doubt = Refusal("Put a comma before the name of the ability, as in `Orc, Battle Cry 1/day`.")
    name = check_name(name_of(written))
    return Field(len(words) - len(rest), {(ABILITIES, name): grant}, refusal=doubt)


def _has_features(context: Context) -> bool:
    """Whether the game's sheets list abilities among their fields, as it has abilities and hit points."""
    return bool(context.pack.abilities and context.pack.health)


def feature(words: Words, context: Context) -> Field | None:
    """Find one of the game's abilities or circumstances, or any ability that is counted."""
    if not (_has_features(context) and (written := name_words(words))):
        return None
    found = _the_games(words, written, context) or _circumstance(words, written, context)
    return found or _counted(words, written, context)


def only_named(
    words: Words, context: Context, starts_a_field: StartsAField, *, is_a_spell: bool = False
) -> Field | None:
    """Find a name that the game lacks, with any uses, if it is a whole item of a list and no other field."""
    written = name_words(words)
    joined = [index for index, word in enumerate(written) if terms.AND.matches(word.raw)]
    written = written[: joined[0]] if joined else written
    if not written or (not written[0].quoted and starts_a_field(words, context)):
        return None
    rest = words.without(len(written))
    grant = replace(take_grant(rest), is_listed=is_a_spell)
    if (grant.amount and not grant.uses) or not (is_an_end(rest) or written[0].quoted):
        return None
    return Field(len(words) - len(rest), {(ABILITIES, check_name(name_of(written))): grant})


def label_length(words: Words, context: Context) -> int:
    """Return how many of the next words are the label of a list of features, which is 0 if they are not."""
    return words.spell_out(FEATURES) if _has_features(context) else 0


def feature_list(words: Words, context: Context, starts_a_field: StartsAField) -> Field | None:
    """Find a label and its features. One that the game lacks is kept by its name."""
    if not (label := label_length(words, context)):
        return None
    return listed(
        words,
        label,
        lambda rest: feature(rest, context),
        lambda rest: only_named(rest, context, starts_a_field),
    )


def spell_uses(grant: Grant, context: Context) -> list[str]:
    """Return the words for an ability's uses and amount, so that they read back as the same."""
    back = f"/{_MOMENTS[grant.back][context.language == 'es']}" if grant.back else ""
    uses = [f"{grant.uses}{back}" if back else f"({grant.uses})"] if grant.uses else []
    if not grant.amount:
        return uses
    return [*uses, f"({'+' if grant.amount.isdecimal() else ''}{grant.amount})"]


def spell_features(scores: Scores, context: Context) -> str:
    """Return the abilities and circumstances among some fields as a list, or "" if there are none."""
    spelt = []
    for (table, name), given in scores.items():
        if table == CIRCUMSTANCES or (table == ABILITIES and not given.is_listed):
            grant = Grant(amount=given) if table == CIRCUMSTANCES else given
            spelt.append(" ".join([in_quotes(name), *spell_uses(grant, context)]))
    return f"{FEATURES.spoken(context.language)} {', '.join(spelt)};" if spelt else ""
