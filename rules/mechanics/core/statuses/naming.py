"""Which conditions a name means, and how the name of one is read."""

from collections.abc import Callable, Iterable

from rules.language.names import Label
from rules.language.references import subjects
from rules.language.verb import Context, Shorthand
from rules.language.words import Words, quote
from rules.mechanics.core.statuses.labels import (
    is_a_label,
    is_known_condition,
    with_its_end,
)
from rules.model import terms
from rules.model.messages import Refusal
from rules.model.pack import Pack
from rules.model.state import Character
from rules.model.status import Status
from rules.model.text import SHORTEST_START, begins, closest, find, is_slip_for


def conditions_among(characters: Iterable[Character]) -> list[Status]:
    """Return the conditions that the characters bear."""
    return [condition for character in characters for condition in character.bearing("condition").values()]


def names_among(characters: Iterable[Character]) -> list[str]:
    """Return the names of the conditions that any of the characters bears, each once."""
    return list({condition.name: None for condition in conditions_among(characters)})


def answers_to(pack: Pack, condition: Status, name: str) -> bool:
    """Whether a name means this condition, as `harm` means `harm (leg)` too.

    Before a label, the condition may be in either language.
    """
    if pack.find(name, [condition.name, condition.known_as, pack.kind_of(condition.known_as)]):
        return True
    if terms.CONCENTRATING.matches(name):
        return terms.CONCENTRATING.matches(condition.known_as)
    first, _, label = name.partition(" ")
    own_label = condition.name.removeprefix(condition.counts_as) if condition.counts_as else ""
    return bool(label and find(label, [own_label])) and answers_to(pack, condition, first)


class ConditionName(Label):
    """The name of a condition. The start of one that is `known` is a shorthand for it."""

    coins = "condition"

    def __init__(self, known: Callable[[Context], Iterable[str]]) -> None:
        self.known = known

    def take_words(self, words: Words, context: Context) -> str:
        """Take a condition's name and return it, pointing out when it only begins one known condition."""
        word, name = words.peek(), super().take_words(words, context)
        if word.quoted or context.by_id:
            return name
        name = with_its_end(name, words, context)
        label = name.removeprefix(word.raw).strip()
        if meant := self._begun_by(name, context):
            context.point_out("begun-condition", words, word.start, self.spell(meant, context))
        elif label and is_a_label(label) and not is_known_condition(word.raw, context):
            meant = self._begun_by(word.raw, context).partition(" ")[0]
            if is_known_condition(meant, context):
                context.shorthands.append(
                    Shorthand("begun-condition", words.line, word.start, word.end, [meant])
                )
        return name

    def _begun_by(self, start: str, context: Context) -> str:
        """Return the one known condition that some letters begin, or "" if they are a whole one."""
        begun = [condition for condition in self.known(context) if begins(condition, start)]
        if len(start) < SHORTEST_START or self._is_whole(start, context):
            return ""
        return begun[0] if len(set(map(context.pack.english, begun))) == 1 else ""

    def _is_whole(self, name: str, context: Context) -> bool:
        """Whether a name is that of a known condition, or means one that those whom the line names have."""
        borne = conditions_among(subjects(context))
        is_theirs = any(answers_to(context.pack, condition, name) for condition in borne)
        return is_theirs or bool(context.pack.find(name, list(self.known(context))))

    def choices(self, context: Context) -> Iterable[str]:
        """Return the names of the known conditions, quoted if need be."""
        return map(quote, self.known(context))


class ClearedCondition(ConditionName):
    """The name of a condition to end. One that nobody has now is pointed out as a likely slip."""

    def take(self, words: Words, context: Context) -> str:
        """Take a condition's name and return it, pointing out the nearest if the subjects do not have it."""
        start, name = words.position, self.take_words(words, context)
        if not (self._is_whole(name, context) or context.lead_in or context.by_id):
            theirs = list(self.known(context))
            is_meant = is_known_condition(name, context)  # so `prone` is never taken for `dying`
            near = [
                quote(other) for other in closest(name, theirs) if not is_meant or is_slip_for(name, other)
            ]
            refusal = Refusal(
                'There is no "{word}" to end (conditions: {names:terms}).',
                word=name,
                names=theirs,
                lines=[words.with_instead(start, condition) for condition in near],
            )
            context.point_out("absent-condition", words, start, *near, refusal=refusal)
        return name
