"""How the head starts of a race are read."""

from rules.language.kinds import Each
from rules.language.numbers import is_numeric
from rules.language.references import subjects
from rules.language.verb import Context
from rules.language.who import Who, members
from rules.language.words import Word, Words
from rules.model.messages import Refusal, unclear


class HeadStarts(Each):
    """A race's head starts: one for each racer, or some by name, as in `Thief 3`."""

    def take(self, words: Words, context: Context) -> tuple[int, ...]:
        """Take head starts, in order or by name, and return them; a racer who is not named gets 0."""
        racers, start = [racer.id for racer in subjects(context)], words.position
        named: dict[str, int] = {}
        while len(words) > 1 and not context.by_id and not is_numeric(words.peek()):
            if named and not Who().surely_starts(words, context):
                break
            who = members(context.scene, Who().take(words, context))
            if outsiders := [racer.name for racer in who if racer.id not in racers]:
                raise Refusal("{who} is not in this race.", who=outsiders[0])
            number = self.one.read(Word(words.pop().raw.rstrip(","), 0), context) if words else 0
            named |= {racer.id: number for racer in who}
        if named:
            return tuple(named.get(id, 0) for id in racers)
        starts = super().take(words, context)
        if len(starts) == 1 and starts[0] and len(racers) > 1 and not context.by_id:
            everyone, last = (starts * len(racers), (0,) * (len(racers) - 1) + starts)
            raise unclear(
                *(words.with_instead(start, self.spell(choice, context)) for choice in (everyone, last))
            )
        return starts
