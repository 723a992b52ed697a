"""Arguments that name something in the campaign: a trait, a kind of damage, an action, a place."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TypeVar

from rules.dice.notation import PLAIN_SIGNS, goes_on_with
from rules.language.new_words import note_if_new
from rules.language.numbers import is_numeric, looks_like_amount
from rules.language.remarks import near_miss
from rules.language.verb import Context, Kind, Mention, Pointer
from rules.language.who import Who, members
from rules.language.words import Word, Words, in_quotes, quote
from rules.model import limits, terms
from rules.model.fields import Named
from rules.model.identity import Sort
from rules.model.messages import N_, Refusal, does_not_fit
from rules.model.pack import Pack
from rules.model.scene import Scene
from rules.model.state import Character, Clock, Encounter, Ended
from rules.model.text import SHORTEST_START, begins, begins_a_word, check_name, closest, find, fold, has_word

AnyNamed = TypeVar("AnyNamed", bound=Named)

_STRAY = re.compile(r"[-+*/:,.]|.*[-+*/:,]$|[\W\d_]*[-+*/()<>!%][\W\d_]*$")
_NO_KIND = re.compile(r"[+*/(),]")
_MULTIPLIERS = terms.Term("twice", "veces", "times", "triple", "halve", "crit", "critical", "crítico")


def called(name: str, among: Iterable[AnyNamed]) -> AnyNamed | None:
    """Return the thing that has this name, whatever its case and accents."""
    wanted = fold(name)
    return next((thing for thing in among if fold(thing.name) == wanted), None)


def subjects(context: Context) -> list[Character]:
    """Return the characters whom the line has named last."""
    references = context.args.get("rival") or context.args.get("who")
    if context.user and references == (terms.SELF.en,):
        return [context.user]
    return members(context.scene, references if isinstance(references, tuple) else ())


def names_something_besides_hp(word: str, context: Context) -> bool:
    """Whether a word for hit points, such as `life`, is here the name of a trait or of a kind of damage.

    In a stored command an everyday one always is, as hit points are stored as `hp`.
    """
    if not terms.HIT_POINTS.matches(word):
        return False
    traits = [trait for subject in subjects(context) for trait in subject.traits]
    is_in_use = find(word, (*traits, *kinds_of(context.pack), *kinds_in_use(context.scene)))
    return bool(is_in_use) or (context.by_id and terms.HEALTH.matches(word))


def _as_stored(printed: str) -> str:
    """Return the stored name for a printed one: Hall for `@Hall`, and 1 for `Scene 1`."""
    title, _, number = printed.rpartition(" ")
    return number if number.isdigit() and terms.ENCOUNTER.matches(title) else printed.removeprefix("@")


def printed_as(printed: str, among: Collection[AnyNamed]) -> AnyNamed | None:
    """Return the thing that has this name, as it is stored or as the screen prints it."""
    return called(printed, among) or called(_as_stored(printed), among)


class Reference(Kind):
    """One of a table of named things, by its name or the start of it."""

    def __init__(self, sort: Sort, table: Callable[[Scene], Mapping[str, Named]], if_none: str) -> None:
        self.sort = sort
        self.table = table
        self.if_none = if_none

    def take(self, words: Words, context: Context) -> str:
        """Take a whole name of several words, or else one word, and return the id of what it names."""
        start, following = words.position, words.ahead(1 if context.by_id else limits.NAME_WORDS)
        names = self.phrases(context.scene)
        names |= {(word, *name) for name in names if name[0].isdigit() for _, word in terms.ENCOUNTER.phrases}
        typed = tuple(fold(word.raw) for word in following)
        count = max((count for count in range(2, len(typed) + 1) if typed[:count] in names), default=1)
        id = self.read(Word(" ".join(words.pop().raw for _ in range(count)), start), context)
        context.mentions.append(Mention(start, words.position, self, id))
        return id

    def phrases(self, scene: Scene) -> set[tuple[str, ...]]:
        """Return the runs of folded words that are each taken as one name."""
        return {tuple(map(fold, thing.name.split())) for thing in self.table(scene).values()}

    def is_whole_name(self, word: str, context: Context) -> bool:
        """Whether a word is the whole name of something in the table."""
        return called(word, self.table(context.scene).values()) is not None

    def read(self, word: Word, context: Context) -> str:
        """Return the id of the one thing that a word names in whole or in part, or refuse the word."""
        table = self.table(context.scene)
        if context.by_id and self.fits(word, context):
            return word.text
        if context.by_id:
            raise Refusal("{name} is no longer here.", name=word.text)
        if named := printed_as(word.text, table.values()):
            return named.id
        begun = [thing for thing in table.values() if begins(thing.name, word.text)]
        if not terms.SMALL_WORDS.matches(word.text):
            begun = begun or [thing for thing in table.values() if has_word(thing.name, word.text)]
            begun = begun or [thing for thing in table.values() if begins_a_word(thing.name, word.text)]
        if len(begun) == 1:
            return begun[0].id
        if not table:
            raise Refusal(self.if_none)
        names = [thing.name for thing in begun] or closest(
            word.text, (thing.name for thing in table.values())
        )
        raise does_not_fit(word.text, names)

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word names one thing in the table or, in a stored command, is an id known here."""
        scene = context.scene
        if context.by_id:
            return word.text in (*scene.actions, *scene.places, *scene.clocks, *scene.encounter.gone)
        return super().fits(word, context)

    def choices(self, context: Context) -> Iterable[str]:
        """Return the name of everything in the table, in quotes where it needs them."""
        return [quote(thing.name) for thing in self.table(context.scene).values()]

    def spell(self, value: str, context: Context) -> str:
        """Return the thing's name as it is typed, or its id in a stored command or if it has gone."""
        scene = context.scene
        named = None if context.by_id else self.table(scene).get(value) or scene.actions.get(value)
        return quote(named.name if named else value)

    def resolve(self, value: str, scene: Scene) -> Named:
        """Return the thing in the table that has this id, or refuse if it is no longer here."""
        if named := self.table(scene).get(value):
            return named
        raise Refusal("{name} is no longer here.", name=value)

    def repointed(self, value: str, pointer: Pointer) -> str:
        """Return the id that the pointer puts in place of this one."""
        return pointer.id(self.sort, value)


RUNNING_ACTION = Reference(
    "actions",
    lambda scene: {id: action for id, action in scene.actions.items() if action.running},
    N_("No action is running. Start one with `prolonged`, `extended` or `race`."),
)


class _RunningOrFailed(Reference):
    """An action that is running or has failed. One that is running comes first."""

    def read(self, word: Word, context: Context) -> str:
        """Return the id of the action that a word names, preferring a whole name and then a running one."""
        is_running = RUNNING_ACTION.fits(word, context) and not self.is_whole_name(word.text, context)
        return RUNNING_ACTION.read(word, context) if is_running else super().read(word, context)

    def resolve(self, value: str, scene: Scene) -> Named:
        """Return the action. A consequence never takes up what has failed, least of all its own cause."""
        return (
            RUNNING_ACTION.resolve(value, scene) if scene.is_timer_running else super().resolve(value, scene)
        )


RUNNING_OR_FAILED = _RunningOrFailed(
    "actions",
    lambda scene: {
        id: action for id, action in scene.actions.items() if action.status in ("running", "failed")
    },
    RUNNING_ACTION.if_none,
)
PLACE = Reference(
    "places", lambda scene: scene.places, N_("There are no places yet. Name one with `place NAME`.")
)
SCENE = Reference("encounters", lambda scene: scene.campaign.encounters, "")


def is_word_of_clock(clock: Clock, word: str) -> bool:
    """Whether a word is in a clock's name, as `sashes` is in `Sashes' revenge`."""
    return has_word(clock.name, word) or has_word(re.sub(r"['’]s?(?= )", "", clock.name), word)


def clocks_elsewhere(scene: Scene) -> list[tuple[Encounter | Ended, Clock]]:
    """Return each clock of the other open scenes, and then each left in an ended one, after its scene.

    An ended scene's is left out if an open or a later one has a clock of that name.
    """
    campaign = scene.campaign
    others = (other for other in campaign.encounters.values() if other.id != campaign.current)
    found: list[tuple[Encounter | Ended, Clock]] = [
        (other, clock) for other in others for clock in other.clocks.values()
    ]
    known = (*scene.clocks.values(), *(clock for _, clock in found))
    taken = {fold(word) for clock in known for word in (clock.id, clock.name)}
    for ended in reversed(campaign.ended.values()):
        for clock in ended.clocks.values():
            if taken.isdisjoint(words := (fold(clock.id), fold(clock.name))):
                found.append((ended, clock))
                taken.update(words)
    return found


class ClockReference(Reference):
    """A clock, by its name, its first words or one word of it."""

    def phrases(self, scene: Scene) -> set[tuple[str, ...]]:
        """Return the names, and their first words. Those end in no number or small word, as in `by 2`."""
        names = super().phrases(scene)
        starts = (name[:count] for name in names for count in range(2, len(name)))
        return names | {
            start for start in starts if start[-1].isalpha() and not terms.SMALL_WORDS.matches(start[-1])
        }


class _ClockHere(ClockReference):
    """A clock of this scene or of the campaign. For one of another scene, the refusal offers to keep it."""

    def read(self, word: Word, context: Context) -> str:
        """Return the id of the clock that a word names, or refuse the word."""
        try:
            return super().read(word, context)
        except Refusal:
            scene = context.scene
            if context.by_id or any(has_word(clock.name, word.text) for clock in scene.clocks.values()):
                raise
            away = clocks_elsewhere(scene)
            meant = [(other, clock) for other, clock in away if called(word.text, [clock])]
            meant = meant or [(other, clock) for other, clock in away if is_word_of_clock(clock, word.text)]
            if not meant:
                raise
            names = [quote(clock.name) for _, clock in meant]
            someone = Who(dead_too=True)  # `keep` would take a name for theirs
            free = [name for name in names if not someone.starts(Words(name), Context(scene))]
            raise Refusal(
                N_("The clock {name} is in {encounter:title}. `keep` it, to have it in every scene.")
                if free
                else N_("The clock {name} is in {encounter:title}. `keep` it there, to have it here."),
                name=meant[0][1].name,
                encounter=meant[0][0].name,
                lines=[context.line("keep", name) for name in free],
            ) from None


CLOCK = _ClockHere(
    "clocks", lambda scene: scene.clocks, N_("There are no clocks yet. Make one with `clock NAME SIZE`.")
)


def is_stray(word: str) -> bool:
    """Whether a word is a sign or punctuation, or has one hanging off it."""
    return bool(_STRAY.match(word.translate(PLAIN_SIGNS)))


class Keyword(Kind):
    """One word of the GM's choosing, stored in English if it is one of the games' own."""

    def read(self, word: Word, context: Context) -> str:
        """Return the word in its stored form, refusing a number or a bare word that looks like a slip."""
        if is_numeric(word):
            raise Refusal('A word belongs here, not the number "{word}".', word=word.text)
        if not word.quoted and self.is_misplaced(word.text, context):
            raise Refusal(
                '"{word}" is not understood here. If it really is the name, put it in quotes.', word=word.text
            )
        return terms.canonical(check_name(word.text))

    def is_misplaced(self, word: str, context: Context) -> bool:
        """Whether a word without quotes is more likely a slip than a name."""
        return is_stray(word)

    def spell(self, value: str, context: Context) -> str:
        """Return the word in the GM's language, in quotes if it would be refused or misread without them."""
        shown = terms.spoken(value, context.language)
        needs_quotes = is_numeric(Word(shown, 0)) or self.is_misplaced(shown, context)
        return in_quotes(shown) if needs_quotes else quote(shown)


def kinds_in_use(scene: Scene) -> list[str]:
    """Return the kinds of damage that the scene's hazards, resistances and vulnerabilities name."""
    tables: list[Iterable[str]] = [
        table
        for character in scene.cast.values()
        for table in (character.hazard_kinds, character.resist, character.vulnerable)
    ]
    tables += [place.bearing("hazard") for place in scene.places.values()]
    return list({kind: None for table in tables for kind in table})


def kinds_of(pack: Pack) -> tuple[str, ...]:
    """Return a game's own kinds of damage."""
    return pack.health.kinds if pack.health else ()


def is_a_rules_word(word: str, pack: Pack) -> bool:
    """Whether a word is one of the game's kinds of damage, hazards, conditions or effects, such as `fire`."""
    return pack.english(terms.canonical(word)) in (
        *kinds_of(pack),
        *pack.hazards,
        *pack.conditions,
        *pack.effects,
    )


class DamageKind(Keyword):
    """A kind of damage: one of the game's, or any other word."""

    def __init__(self, offered: Callable[[Pack], Iterable[str]] = lambda pack: ()) -> None:
        self.offered = offered

    def take(self, words: Words, context: Context) -> str:
        """Take and return a kind of damage, completing one that is begun and remarking on a near miss."""
        quoted, scene = words.peek().quoted, context.scene
        kind: str = super().take(words, context)
        if not quoted and not context.by_id:
            kind = self._completed(kind, context)
            saved = (hazard.name for hazard in scene.campaign.hazards.values())
            known = [*kinds_in_use(scene), *saved, *kinds_of(context.pack), *context.pack.hazards]
            context.remarks += near_miss(context.pack.english(kind), known)
        note_if_new("kind", kind, context)
        return kind

    def _completed(self, word: str, context: Context) -> str:
        """Return the game's kind that a word begins, as `slash` does, or else the word.

        Fire and its like must be whole.
        """
        pack, in_use = context.pack, kinds_in_use(context.scene)
        kinds = (
            pack.spoken(kind, context.language)
            for kind in kinds_of(pack)
            if not terms.match(kind, terms.DAMAGE_KINDS)
        )
        begun = [kind for kind in kinds if begins(kind, word)]
        is_a_start = len(begun) == 1 and len(word) >= SHORTEST_START and not find(word, in_use)
        return begun[0] if is_a_start and not pack.find(word, (*kinds_of(pack), *pack.hazards)) else word

    def is_misplaced(self, word: str, context: Context) -> bool:
        """Whether a word looks like part of the amount or of WHO, or is a small word."""
        if looks_like_amount(Word(word, 0)) or goes_on_with(word) or _MULTIPLIERS.matches(word):
            return True
        if (
            terms.SMALL_WORDS.matches(word)
            and not context.by_id
            and not find(word, kinds_in_use(context.scene))
        ):
            return True
        if is_stray(word) or _NO_KIND.search(word.translate(PLAIN_SIGNS)):
            return True
        scene, kind = context.scene, terms.canonical(word)
        if context.by_id or context.pack.find(kind, kinds_of(context.pack)):
            return False
        return bool(called(word, scene.cast.values())) and not find(kind, kinds_in_use(scene))

    def choices(self, context: Context) -> Iterable[str]:
        """Return the kinds of damage that are offered for this game, and then those in use, each once."""
        own = (context.pack.spoken(kind, context.language) for kind in self.offered(context.pack))
        return list(dict.fromkeys(self.spell(kind, context) for kind in (*own, *kinds_in_use(context.scene))))

    def spell(self, value: str, context: Context) -> str:
        """Return the kind as it is typed, in quotes if it is a filler such as `points` or `of`."""
        is_filler = terms.match(value, (terms.POINTS, terms.OF))
        return in_quotes(value) if is_filler else super().spell(value, context)
