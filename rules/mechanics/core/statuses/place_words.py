"""How the name of a place is read, so that it takes in no word for a hazard or for having no air."""

from collections.abc import Iterable

from rules.language.durations import length_ahead
from rules.language.names import ALL_A_NAME, Name, Span, check_not_a_sentence
from rules.language.new_words import is_known
from rules.language.numbers import looks_like_amount
from rules.language.references import PLACE, called
from rules.language.remarks import near_miss
from rules.language.verb import Context
from rules.language.words import Word, Words, in_quotes, quote
from rules.mechanics.core.statuses.hazards import is_ablaze, sizes_of
from rules.model import limits, terms
from rules.model.events import Remark
from rules.model.messages import N_, Refusal, unclear
from rules.model.terms import Term
from rules.model.text import begins

NEW_BESIDE = Remark("new-beside", N_("{place} is a new place, and not {other}."))
# Released histories hold this.
ODD_HAZARD = Remark(
    "odd-hazard", N_('"{kind}" is taken as a hazard. If it is part of the name, put the name in quotes.')
)

AIRLESS = Term(
    *("airless", "irrespirable", "no air", "sin aire", "without air", "flooded", "inundado", "inundada"),
    *("under water", "underwater", "submerged", "bajo el agua", "bajo agua", "sumergido", "sumergida"),
)
_FUMES = Term("smoke", "humo", "gas", "fumes", "steam", "vapor", "lava")  # hazards in any game
_IS = Term("is", "está")
_ON = Term("on", "en", "in", "with", "con", "full of", "filled with", "lleno de", "llena de")
_OF = Term("of", "de", "del")
_ANY_STRENGTH = "1d6"  # an example, for a hazard that was given none


def _is_ruled_hazard(word: Word, context: Context) -> bool:
    """Whether a word names a saved hazard or one of the pack's, which needs no amount to be understood."""
    pack = context.pack
    is_the_games = pack.english(terms.canonical(word.text)) in pack.hazards or is_ablaze(word, pack)
    return is_the_games or bool(called(word.text, context.scene.campaign.hazards.values()))


def _is_sized(words: Words, context: Context) -> bool:
    """Whether the word after the next is an amount, or a size that the next word has as a hazard."""
    if len(words) < 2:
        return False
    kind = terms.FIRE.en if is_ablaze(words.peek(), context.pack) else terms.canonical(words.peek().text)
    is_an_amount = looks_like_amount(words.peek(1)) and not length_ahead(words.after(1))
    return is_an_amount or bool(terms.match(words.peek(1).raw, sizes_of(context.pack, kind)))


def _may_be_a_recorded_hazard(words: Words, context: Context) -> bool:
    """Whether a capitalised word is one like `Burning`, which histories hold as typed for a game's hazard."""
    word, pack = words.peek().raw, context.pack
    is_as_stored = word == terms.canonical(word) and pack.english(word) in pack.hazards
    return is_as_stored and len(Words(words.line[: words.position].removeprefix(context.lead_in))) == 2


def _lead_length(words: Words) -> int:
    """Return how many of the next words only lead to a hazard or to having no air, as `is on` does."""
    if not words.peek().raw.islower():
        return 0
    length = words.spell_out(_IS)
    length += words.after(length).spell_out(_ON)
    return length if length < len(words) else 0


class PlaceName(Name):
    """The argument that names a place, old or new."""

    coins = "place"
    may_name = ("places",)

    def take_words(self, words: Words, context: Context) -> str:
        """Take a place's name, and any words that lead to its hazard. An old place keeps its spelling."""
        start, is_quoted = words.position, words.peek().quoted
        name = self._take_old_name(words, context) or super().take_words(words, context)
        if words and self._is_led_danger(words, context):
            words.drop(_lead_length(words))
        if context.by_id:
            return name
        places = context.scene.places.values()
        place = called(name, places) or called(name.removeprefix("@"), places)
        if words and not words.peek().quoted:
            self._check_what_follows(name, start, words, context, is_settled=is_quoted or bool(place))
        return place.name if place else name

    def check(self, name: str, span: Span, context: Context) -> None:
        """Refuse a new name that seems to say something of a character or a place."""
        check_not_a_sentence(name, span, context)

    def ends(self, words: Words, context: Context) -> bool:
        """Return whether the name ends before the next word, as it does at a hazard."""
        return (
            self._is_hazard(words, context)
            or self._is_led_danger(words, context)
            or super().ends(words, context)
        )

    def _take_old_name(self, words: Words, context: Context) -> str:
        """Take the name of a place that exists although it holds a hazard's word, or else return ""."""
        typed = [word.raw for word in words.ahead(limits.NAME_WORDS)]
        places = context.scene.places.values()
        counts = [count for count in range(1, len(typed) + 1) if called(" ".join(typed[:count]), places)]
        if context.by_id or len(counts) != 1 or counts == [1]:
            return ""
        rest = words.after(counts[0])
        if rest and not self.ends(rest, context):
            return ""
        words.drop(counts[0])
        return " ".join(typed[: counts[0]])

    def _is_hazard(self, words: Words, context: Context) -> bool:
        """Whether the next word may be a hazard: it has a size, or is a known one that is not capitalised."""
        word = words.peek()
        if _is_sized(words, context) or called(word.text, context.scene.campaign.hazards.values()):
            return True
        if word.raw[0].isupper() and not context.by_id:
            return _may_be_a_recorded_hazard(words, context)
        if _is_ruled_hazard(word, context):
            return True
        is_last = len(words) == 1 or super().ends(words.after(1), context)
        return (
            is_last
            and not context.by_id
            and (_FUMES.matches(word.raw) or is_known("kind", word.raw, context))
        )

    def _is_led_danger(self, words: Words, context: Context) -> bool:
        """Whether the next words lead to a hazard or to having no air, as in `on fire` and `is flooded`."""
        if not (length := _lead_length(words)):
            return False
        rest = words.after(length)
        is_airless = context.pack.has("breath") and rest.peek().raw.islower() and rest.spell_out(AIRLESS)
        return bool(is_airless) or self._is_hazard(rest, context)

    def _check_what_follows(
        self, name: str, start: int, words: Words, context: Context, *, is_settled: bool
    ) -> None:
        """Refuse a hazard that may as well be the end of the name, with both spellings.

        A name `is_settled` if it is in quotes or is that of a place which exists.
        """
        word, typed = words.peek(), words.line[start : words.position].strip()
        is_sized, is_ruled = _is_sized(words, context), _is_ruled_hazard(word, context)
        if AIRLESS.matches(word.raw) and is_sized:
            whole = in_quotes(f"{name} {words.pop().raw}")
            raise unclear(*(words.with_instead(start, text) for text in (f'{typed} "{word.raw}"', whole)))
        is_unsized = self._is_hazard(words, context) and not (is_sized or is_ruled)
        if is_unsized and not words.spell_out(AIRLESS) and not typed.startswith('"'):
            words.pop()
            hazard = f"{quote(_without_its_of(name))} {word.raw} {_ANY_STRENGTH}"
            raise Refusal(
                'Say how strong "{word}" is, or make it part of the name: write {lines:commands}.',
                word=word.raw,
                lines=[
                    words.with_instead(start, text) for text in (hazard, in_quotes(f"{typed} {word.raw}"))
                ],
            )
        if is_settled or not (is_sized or is_ruled) or typed != name or words.spell_out(AIRLESS):
            return
        is_saved = called(word.text, context.scene.campaign.hazards.values())
        if _without_its_of(name) != name or (word.raw[0].isupper() and not is_saved):
            taken = [words.pop().raw]
            as_a_hazard = words.with_instead(start, f"{quote(_without_its_of(name))} {in_quotes(word.raw)}")
            if is_sized:
                taken.append(words.pop().raw)
            raise unclear(as_a_hazard, words.with_instead(start, in_quotes(" ".join([name, *taken]))))

    def doubt(self, name: str, context: Context) -> None:
        """Remark on a new place's name if it is close to an old one's, or seems to hold arguments."""
        places = context.scene.places.values()
        if called(name.removeprefix("@"), places):
            return
        if other := next((place for place in places if begins(name, place.name) and " " in name), None):
            context.remarks.append(NEW_BESIDE(place=name, other=other.name))
        elif any(word.isdigit() for word in name.split()[2:]):
            context.remarks.append(ALL_A_NAME(name=name))
        else:
            context.remarks += near_miss(
                name, (place.name for place in places if not place.name[-1].isdigit())
            )

    def choices(self, context: Context) -> Iterable[str]:
        """Return the names of the existing places."""
        return PLACE.choices(context)

    def spell(self, value: str, context: Context) -> str:
        """Return the place's name as it is typed, always in quotes in a line that goes by ids."""
        return in_quotes(value) if context.by_id else super().spell(value, context)


def _without_its_of(name: str) -> str:
    """Return a name less any `of` or `de` at its end, which is what is left of `Sala de humo`."""
    before, _, last = name.rpartition(" ")
    return before if before and _OF.matches(last) else name
