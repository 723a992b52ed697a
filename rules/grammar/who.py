"""WHO: from what a GM types to the characters meant."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from rules import terms
from rules.grammar.verb import Context, Kind
from rules.grammar.words import Word, Words, quote
from rules.messages import Refusal
from rules.scene import Scene
from rules.state import Character, Named
from rules.text import closest, fold, numbered_runs, split_number

_RANGE = re.compile(r"(.*\D)([0-9]{1,9})[-–]([0-9]{1,9})")
_CROWDS = {term.en: term for term in terms.CROWDS}


class Nobody(Refusal):
    """The names were good, but there is no one behind them just now."""


class Directory:
    """Looks up items of WHO. The answers are ids, or the English word for a crowd such as `all`."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        named: list[Named] = [*scene.places.values(), *scene.cast.values()]
        self._named = {fold(each.name): each for each in named}

    @cached_property
    def groups(self) -> dict[str, list[Character]]:
        groups: dict[str, list[Character]] = {}
        for character in self._scene.cast.values():
            group, number = split_number(character.name)
            if number is not None:
                groups.setdefault(fold(group), []).append(character)
        return groups

    def knows(self, name: str) -> bool:
        return fold(name) in self._named

    def look_up(self, item: str) -> list[str]:
        wanted = fold(item)
        if named := self._named.get(wanted):
            return [named.id]
        if crowd := terms.match(item, terms.CROWDS):
            return [crowd.en]
        if wanted in self.groups:
            return [each.id for each in self.groups[wanted]]
        return self._range(wanted) or self._prefix(item)

    def _range(self, wanted: str) -> list[str]:
        match = _RANGE.fullmatch(wanted) if len(wanted) < 200 else None
        if not match:
            return []
        groups = [match[1]] if match[1] in self.groups else [g for g in self.groups if g.startswith(match[1])]
        low, high = sorted((int(match[2]), int(match[3])))
        members = self.groups[groups[0]] if len(groups) == 1 else []
        numbered = sorted((split_number(each.name)[1] or 0, each.id) for each in members)
        return [id for number, id in numbered if low <= number <= high]

    def _prefix(self, item: str) -> list[str]:
        wanted = fold(item)
        begun = [each for name, each in self._named.items() if wanted and name.startswith(wanted)]
        begun = [each for each in begun if isinstance(each, Character)] or begun
        if len(begun) == 1:
            return [begun[0].id]
        for name, group in self.groups.items():
            if name.startswith(wanted) and group == begun:
                return [each.id for each in group]
        if begun:
            raise Refusal(
                '"{word}" fits several: {names:any}. Type more of the name.',
                word=item,
                names=[each.name for each in begun],
            )
        if not self._named:
            raise Nobody("Nobody is here yet. Add someone with `add NAME`.")
        names = closest(item, (each.name for each in self._named.values()))
        raise Refusal('Nobody here is called "{word}". Try {names:any}.', word=item, names=names)


def members(scene: Scene, references: Iterable[str]) -> list[Character]:
    """Whoever the references stand for at this moment, each once."""
    found: dict[str, Character] = {}
    for reference in references:
        if reference in scene.cast:
            found[reference] = scene.cast[reference]
        else:
            found |= {id: each for id, each in scene.cast.items() if _is_among(scene, each, reference)}
    return list(found.values())


def _is_among(scene: Scene, character: Character, crowd: str) -> bool:
    match crowd:
        case "all":
            return True
        case "players" | "npcs":
            return character.player == (crowd == "players")
        case "winner" | "losers":
            race = scene.cause
            took_part = race is not None and character.id in race.who
            return race is not None and took_part and (character.id == race.winner) == (crowd == "winner")
    return character.place == crowd


def spell_names(scene: Scene, characters: Sequence[Character]) -> str:
    """The shortest WHO that a GM would recognise: runs of numbered copies become ranges."""
    directory = cache(lambda: Directory(scene))
    items = []
    for run in numbered_runs(each.name for each in characters):
        group, first = split_number(run[0])
        span = f"{group}{first}-{split_number(run[-1])[1]}"
        if len(run) > 1 and not directory().knows(span):
            items.append(span)
        else:
            items += run if first is None else [each.replace(" ", "") for each in run]
    return ",".join(map(quote, items))


class Who(Kind):
    def __init__(self, *, dead_too: bool = False) -> None:
        self.dead_too = dead_too

    def take(self, words: Words, context: Context) -> tuple[str, ...]:
        return self.read(words.pop_list(), context)

    def read(self, word: Word, context: Context) -> tuple[str, ...]:
        items = list(dict.fromkeys(item.text for item in word.items)) or [""]
        if context.by_id:
            scene = context.scene
            known = {*scene.cast, *scene.places, *scene.encounter.gone, *_CROWDS}
            if unknown := [item for item in items if item not in known]:
                raise Refusal("{name} is no longer here.", name=unknown[0])
            return tuple(items)
        directory = Directory(context.scene)
        if directory.knows(word.text):
            items = [word.text]
        return tuple({id: None for item in items for id in directory.look_up(item)})

    def choices(self, context: Context) -> Iterable[str]:
        scene = context.scene
        people = [each for each in scene.cast.values() if self.dead_too or not each.dead]
        yield from (spell_names(scene, [each]) for each in people)
        groups = (group for group in Directory(scene).groups.values() if len(group) > 1)
        yield from (quote(split_number(group[0].name)[0]) for group in groups)
        yield from (quote(place.name) for place in scene.places.values())
        yield from (term.spoken(context.language) for term in (terms.ALL, terms.PLAYERS, terms.NPCS))

    def spell(self, value: tuple[str, ...], context: Context) -> str:
        scene = context.scene
        if context.by_id:
            return ",".join(map(quote, value))
        people = spell_names(scene, [scene.cast[id] for id in value if id in scene.cast])
        others = [
            _CROWDS[id].spoken(context.language) if id in _CROWDS else quote(name_of(scene, id))
            for id in value
            if id not in scene.cast
        ]
        return ",".join(filter(None, [people, *others]))

    def resolve(self, value: tuple[str, ...], scene: Scene) -> list[Character]:
        found = members(scene, value)
        if living := [each for each in found if self.dead_too or not each.dead]:
            return living
        if found:
            raise Refusal("Dead: {who:names}. `revive` brings them back.", who=[each.name for each in found])
        if not scene.cast:
            raise Nobody("Nobody is here yet. Add someone with `add NAME`.")
        names = [_CROWDS.get(id) or name_of(scene, id) for id in value]
        raise Nobody("There is nobody in {names:all} now.", names=names)


class Another(Who):
    """Someone other than the command's own WHO, such as a rival."""

    def choices(self, context: Context) -> Iterable[str]:
        scene = context.scene
        own = {each.id for each in members(scene, context.args.get("who", ()))}
        return [spell_names(scene, [each]) for id, each in scene.cast.items() if each.up and id not in own]


def name_of(scene: Scene, id: str) -> str:
    """What a character or place is called; if it has gone, what it was first called."""
    named = scene.cast.get(id) or scene.places.get(id)
    return named.name if named else id


def only(who: Sequence[Character]) -> Character:
    if len(who) > 1:
        raise Refusal("This takes one character. Pick {names:any}.", names=[each.name for each in who])
    return who[0]
