"""How an ability's name, its price and its targets are read."""

import re
from collections.abc import Iterable

from rules.language.bearers import first_bearer
from rules.language.names import Label, Name, Span
from rules.language.numbers import Number
from rules.language.references import Keyword, subjects
from rules.language.verb import Context
from rules.language.who import Who, members, spell_names
from rules.language.words import Word, Words, quote
from rules.model import limits, terms
from rules.model.messages import Refusal
from rules.model.state import Character
from rules.model.text import begins, begins_a_word, check_text, closest, has_word
from rules.packs.abilities import abilities_of, ability_called, words_for
from rules.packs.conditions import has_fled
from rules.packs.tracks import tracks_of

_UP_TO_SIX = re.compile(r"[-–]6$")


def _spoken(context: Context, name: str) -> str:
    return words_for(context.pack, name)[context.language == "es"]


def _held_by(context: Context, people: Iterable[Character]) -> list[str]:
    return list({name: None for each in people for name in abilities_of(context.pack, each)})


def _of_the_bearer(context: Context) -> list[str]:
    return _held_by(context, filter(None, [first_bearer(context)]))


class NewName(Label):
    def ends(self, words: Words, context: Context) -> bool:
        return (len(words) == 1 and terms.NONE.matches(words.peek().raw)) or super().ends(words, context)

    def check(self, name: str, span: Span, context: Context) -> None:
        """It must not take in a command that has lost its `do`."""
        words = name.split()
        verbs = (
            at for at, word in enumerate(words) if at and any(e.term.matches(word) for e in context.verbs)
        )
        at = next(verbs, 0)
        rest = Words(" ".join(words[at + 1 :]))
        if at and rest and Who().surely_starts(rest, Context(context.scene, user=Character())):
            mended = " ".join([*words[:at], terms.DO.spoken(context.language), *words[at:]])
            raise Refusal(
                "Put `do` before its command. Write {lines:commands}.", lines=[span.as_line(mended)]
            )

    def choices(self, context: Context) -> Iterable[str]:
        return [quote(_spoken(context, each)) for each in _of_the_bearer(context)]


class HeldAbility(Name):
    """One that they have: by its name, the start of it, or a word of it."""

    def take(self, words: Words, context: Context) -> str:
        if context.by_id or not subjects(context):  # whether they have it is found out when they use it
            return words.pop().text
        held = _held_by(context, subjects(context))
        typed = [each.text for each in words.ahead(limits.NAME_WORDS)]
        fitting: list[str] = []
        for count in range(len(typed), 0, -1):
            if len(fitting := self._fitting(" ".join(typed[:count]), held, context)) == 1:
                words.drop(count)
                return fitting[0]
        who, word = spell_names(context.scene, subjects(context)), words.pop().text
        if not held:
            raise Refusal("{who} has no abilities. `ability {who} NAME do COMMAND` gives one.", who=who)
        names = [_spoken(context, each) for each in fitting or held]
        raise Refusal(
            '"{word}" does not single out an ability of {who}. Try {names:any}.',
            who=who,
            word=word,
            names=names if fitting else closest(word, names),
        )

    def _fitting(self, typed: str, held: list[str], context: Context) -> list[str]:
        if exact := context.pack.find(typed, held):
            return [exact]
        spoken = {each: _spoken(context, each) for each in held}
        begun = [each for each, name in spoken.items() if begins(name, typed)]
        return begun or [
            e for e, name in spoken.items() if has_word(name, typed) or begins_a_word(name, typed)
        ]

    def choices(self, context: Context) -> Iterable[str]:
        return [self.spell(each, context) for each in _held_by(context, subjects(context))]

    def spell(self, value: str, context: Context) -> str:
        return quote(_spoken(context, value))


class Targets(Who):
    def starts(self, words: Words, context: Context) -> bool:
        return not takes_only_a_trait(context) and super().starts(words, context)

    def choices(self, context: Context) -> Iterable[str]:
        """The other side first: all of it, if the ability catches several."""
        users, scene = subjects(context), context.scene
        ability = ability_called(context.pack, users[0], context.args["name"]) if users else None
        if not ability:
            return super().choices(context)
        if terms.THEM.en not in ability.rule.do:
            return ()
        side, heals = users[0].is_on_players_side, ability.rule.do.startswith(("heal", "temp"))
        others = [each for each in members(scene, [terms.ALL.en]) if not (each.dead or has_fled(each))]
        others.sort(key=lambda each: (each.is_on_players_side == side) != heals)
        crowd = (terms.NPCS if side != heals else terms.PLAYERS).spoken(context.language)
        first = [crowd] if (ability.rule.targets or 1) > 1 else []
        return dict.fromkeys(
            [*first, *(spell_names(scene, [each]) for each in others), *super().choices(context)]
        )


def takes_only_a_trait(context: Context) -> bool:
    theirs = (ability_called(context.pack, each, context.args["name"]) for each in subjects(context)[:1])
    return any(it and terms.TRAIT.en in it.rule.do and terms.THEM.en not in it.rule.do for it in theirs)


class Source(Keyword):
    def choices(self, context: Context) -> Iterable[str]:
        bearer = first_bearer(context)
        return map(quote, (*tracks_of(context.pack, bearer), *bearer.abilities)) if bearer else ()


class Recharge(Number):
    """`5`, or `5-6` as a stat block has it."""

    def parse(self, text: str) -> int:
        return super().parse(_UP_TO_SIX.sub("", text))


class Quoted(Keyword):
    def read(self, word: Word, context: Context) -> str:
        return check_text(word.text).strip()

    def spell(self, value: str, context: Context) -> str:
        return quote(value)
