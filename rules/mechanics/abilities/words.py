"""How an ability's name, its price and its targets are read."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rules.engine.stored import StoredCommand
from rules.language.bearers import first_bearer
from rules.language.names import Label, Name, Span
from rules.language.numbers import Number
from rules.language.references import Keyword, subjects
from rules.language.traits import TraitName
from rules.language.verb import Context
from rules.language.who import Who, members, spell_names
from rules.language.words import Word, Words, in_quotes, quote
from rules.model import limits, terms
from rules.model.messages import Refusal, unclear
from rules.model.state import Character
from rules.model.text import SHORTEST_START, begins, begins_a_word, check_text, closest, find, has_word
from rules.packs.abilities import ability_names, usable_called, words_for, words_of
from rules.packs.conditions import has_fled
from rules.packs.sheet import is_the_games
from rules.packs.spellbook import Spellbook, spellbook_of
from rules.packs.tracks import tracks_of

_UP_TO_SIX = re.compile(r"[-–]6$")


def _spoken(context: Context, name: str, user: Character | None = None) -> str:
    """Return an ability's name in the language of the command, as its `user` or else the subject has it."""
    users = [user] if user else subjects(context)
    ability = usable_called(context.pack, users[0], name) if users and context.pack.has("spells") else None
    english, spanish = words_of(context.pack, ability) if ability else words_for(context.pack, name)
    return spanish if context.language == "es" else english


def _held_by(context: Context, people: Iterable[Character]) -> list[str]:
    """Return the names of the abilities that any of these characters has, each once."""
    return list({name: None for character in people for name in ability_names(context.pack, character)})


def _of_the_bearer(context: Context) -> list[str]:
    """Return the names of the abilities of the first character or template that the command names."""
    return _held_by(context, filter(None, [first_bearer(context)]))


def _begins_each_word(name: str, typed: str) -> bool:
    """Return whether each of several typed words is the start of a name's word, as in `mag mis`."""
    words, starts = name.split(), typed.split()
    return 1 < len(starts) == len(words) and all(map(begins, words, starts))


def _whole_spell(typed: str, context: Context) -> str:
    """Return the game's spell that the typed words name in full, in either language, or ""."""
    return spellbook_of(context.pack).find(typed) if context.pack.has("spells") else ""


def _spells_begun(typed: str, context: Context) -> list[str]:
    """Return the game's spells whose names begin so: in the line's language, or failing that in the other."""
    if len(typed) < SHORTEST_START or not context.pack.has("spells") or is_the_games(context.pack, typed):
        return []
    return list(_begun_in(spellbook_of(context.pack), typed, context.language))


@lru_cache(maxsize=256)  # each reading of a line asks about the same words
def _begun_in(book: Spellbook, typed: str, preferred: str) -> tuple[str, ...]:
    """Return a book's spells whose names begin so, in the first language that has any."""
    for language in dict.fromkeys((preferred, "en", "es")):
        spoken = {spell: book.spoken(spell, language) for spell in book.spanish}
        begun = [
            spell for spell, name in spoken.items() if begins(name, typed) or _begins_each_word(name, typed)
        ]
        if begun:
            return tuple(begun)
    return ()


def _may_be_a_thing(typed: str, spell: str, context: Context) -> bool:
    """Return whether a word that begins a spell may mean something else, as `rope` does beside rope trick.

    That is so if they have something by that name, or if it is a whole word of a spell with no command.
    """
    if any(find(typed, (*user.things, *user.weapons, *user.tracks)) for user in subjects(context)):
        return True
    book = spellbook_of(context.pack)
    is_a_word = any(has_word(name, typed) for name in (spell, *book.spanish[spell]))
    return is_a_word and not (book.rule(spell).hit or book.rule(spell).commands)


class TraitOfAbility(TraitName):
    """The trait that an ability is used with. No spell takes one."""

    def starts(self, words: Words, context: Context) -> bool:
        """Return whether a trait comes next, which is never so after a spell."""
        users = subjects(context)
        ability = usable_called(context.pack, users[0], context.args.get("name", "")) if users else None
        return not (ability and ability.spell) and super().starts(words, context)


class NewAbilityName(Label):
    """The name of an ability that is being given or changed."""

    def ends(self, words: Words, context: Context) -> bool:
        """Return whether the name ends here, as it also does before a final `none`."""
        return (len(words) == 1 and terms.NONE.matches(words.peek().raw)) or super().ends(words, context)

    def check(self, name: str, span: Span, context: Context) -> None:
        """Refuse a name that has swallowed a command because `do` was left out."""
        words = name.split()
        verbs = (
            index
            for index, word in enumerate(words)
            if index and any(verb.term.matches(word) for verb in context.verbs)
        )
        index = next(verbs, 0)
        rest = Words(" ".join(words[index + 1 :]))
        if index and rest and Who().surely_starts(rest, Context(context.scene, user=Character())):
            rewritten = " ".join([*words[:index], terms.DO.spoken(context.language), *words[index:]])
            raise Refusal(
                "Put `do` before its command. Write {lines:commands}.", lines=[span.as_line(rewritten)]
            )

    def choices(self, context: Context) -> Iterable[str]:
        """Return the names of the abilities that the bearer already has."""
        return [quote(_spoken(context, name)) for name in _of_the_bearer(context)]


class HeldAbility(Name):
    """An ability that the command's subjects have, given by its name, the start of it, or a word of it.

    It may also be any of the game's spells, by its name or the start of it.
    """

    def take(self, words: Words, context: Context) -> str:
        """Take the words that single out one of the subjects' abilities and return its name, or refuse."""
        if context.by_id or not subjects(context):  # whether they have it is found out when they use it
            return words.pop().text
        held = _held_by(context, subjects(context))
        typed = [word.text for word in words.ahead(limits.NAME_WORDS)]
        fitting: list[str] = []
        for count in range(len(typed), 0, -1):
            if meant := self._meant(words, count, held, context):
                if len(meant) == 1:
                    words.drop(count)
                    return meant[0]
                fitting = fitting or meant
        who, word = spell_names(context.scene, subjects(context)), words.pop().text
        if not (held or fitting) and context.pack.has("spells"):
            spells = [
                spellbook_of(context.pack).spoken(spell, context.language)
                for spell in spellbook_of(context.pack).spanish
            ]
            fitting = near if len(near := closest(word, spells)) < len(spells) else []
        if not (held or fitting):
            raise Refusal("{who} has no abilities. `ability {who} NAME do COMMAND` gives one.", who=who)
        names = [_spoken(context, name) for name in fitting or held]
        raise Refusal(
            '"{word}" does not single out an ability of {who}. Try {names:any}.',
            who=who,
            word=word,
            names=names if fitting else closest(word, names),
        )

    def _meant(self, words: Words, count: int, held: list[str], context: Context) -> list[str]:
        """Return the abilities, or else the spells, that the next `count` words could mean.

        Refuses a spell's whole name that is also part of one of their spells', unless it is in quotes.
        """
        last, typed = words.peek(count - 1), " ".join(word.text for word in words.ahead(count))
        if exact := context.pack.find(typed, held):
            return [exact]
        if typed in ("a", "an") and len(words) > 1 and not Who().surely_starts(words.after(1), context):
            return []  # the `a` of `a potion` is not the start of `action surge`
        fitting = self._fitting(typed, held, context)
        if spell := _whole_spell(typed, context):
            if own := [name for name in held if _whole_spell(name, context) == spell]:
                return own[:1]
            if fitting and not last.quoted and not any(_whole_spell(name, context) for name in fitting):
                return fitting  # as a dragon's `sleep` is its sleep breath
            if fitting and not last.quoted:
                before, after = words.line[: words.peek().start], words.line[last.end :]
                raise unclear(
                    *(before + in_quotes(_spoken(context, name)) + after for name in (*fitting, spell))
                )
            return [spell]
        if fitting or (
            count > 1 and Who().starts(words.after(count - 1), context) and len(last.text) < SHORTEST_START
        ):
            return fitting
        begun = _spells_begun(typed, context)
        return [] if len(begun) == 1 and _may_be_a_thing(typed, begun[0], context) else begun

    def _fitting(self, typed: str, held: list[str], context: Context) -> list[str]:
        """Return the held abilities that the typed words could mean, by the closest kind of match."""
        if exact := context.pack.find(typed, held):
            return [exact]
        spoken = {ability: _spoken(context, ability) for ability in held}
        begun = [
            ability
            for ability, name in spoken.items()
            if begins(name, typed) or _begins_each_word(name, typed)
        ]
        return begun or [
            ability for ability, name in spoken.items() if has_word(name, typed) or begins_a_word(name, typed)
        ]

    def choices(self, context: Context) -> Iterable[str]:
        """Return the names of the subjects' abilities, as they are typed."""
        return [self.spell(name, context) for name in _held_by(context, subjects(context))]

    def spell(self, value: str, context: Context) -> str:
        """Return the ability's name in the language of the line, quoted if need be."""
        if context.by_id:
            return quote(value)
        if not (people := subjects(context) or list(context.scene.cast.values())):
            return quote(_spoken(context, value))
        holders = [person for person in people if value in person.abilities]
        spoken, held = _spoken(context, value, (holders or people)[0]), _held_by(context, people)
        may_be_another = _whole_spell(spoken, context) and set(self._fitting(spoken, held, context)) - {value}
        return in_quotes(spoken) if may_be_another else quote(spoken)


class Targets(Who):
    """Those at whom an ability is used."""

    def starts(self, words: Words, context: Context) -> bool:
        """Return whether targets are named next, which is never so for an ability that takes only a trait."""
        return not takes_only_a_trait(context) and super().starts(words, context)

    def choices(self, context: Context) -> Iterable[str]:
        """Suggest targets, with the likely side first: all of it, if the ability catches several."""
        users, scene = subjects(context), context.scene
        ability = usable_called(context.pack, users[0], context.args["name"]) if users else None
        if not ability:
            return Who().choices(context)
        if ability.spell and ability.spell.raises_the_dead:
            return [spell_names(scene, [other]) for other in scene.cast.values() if other.dead]
        command = StoredCommand.of_ability(ability.rule.do).outline(context)
        if not (command and command.takes_targets):
            return ()
        side, heals = users[0].is_on_players_side, command.verb.term.en in ("heal", "temp")
        others = [other for other in members(scene, [terms.ALL.en]) if not (other.dead or has_fled(other))]
        others.sort(key=lambda other: (other.is_on_players_side == side) != heals)
        if ability.spell and ability.spell.rule.willing and not heals:
            others.sort(key=lambda other: (other.id != users[0].id, other.is_on_players_side != side))
        crowd = (terms.NPCS if side != heals else terms.PLAYERS).spoken(context.language)
        first = [crowd] if (ability.rule.targets or 1) > 1 else []
        return dict.fromkeys(
            [*first, *(spell_names(scene, [other]) for other in others), *Who().choices(context)]
        )


def takes_only_a_trait(context: Context) -> bool:
    """Return whether the ability that a line uses is given a trait, and no targets."""
    users = subjects(context)
    ability = usable_called(context.pack, users[0], context.args["name"]) if users else None
    command = StoredCommand.of_ability(ability.rule.do if ability else "")
    return command.takes_a_trait(context) and not command.takes_targets(context)


class PaidFrom(Keyword):
    """The track or the other ability that an ability is paid from."""

    def choices(self, context: Context) -> Iterable[str]:
        """Return the names of the first bearer's tracks and abilities."""
        bearer = first_bearer(context)
        return (
            map(quote, (*tracks_of(context.pack, bearer), *bearer.things, *bearer.abilities))
            if bearer
            else ()
        )


class Recharge(Number):
    """The least roll that recharges an ability: `5`, or `5-6` as a stat block has it."""

    def parse(self, text: str) -> int:
        """Return the least roll that recharges, ignoring the `-6` of a range such as `5-6`."""
        return super().parse(_UP_TO_SIX.sub("", text))


class Quoted(Keyword):
    """A text of one word, or of several in quotes, that is kept as it was typed."""

    def read(self, word: Word, context: Context) -> str:
        """Return the word's text, checked and with no spaces round it."""
        return check_text(word.text).strip()

    def spell(self, value: str, context: Context) -> str:
        """Return the text, quoted if need be."""
        return quote(value)
