"""Who and what is in the encounter, under every name that a GM may type for them."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from rules.language.words import Word
from rules.model import terms
from rules.model.fields import Named
from rules.model.messages import Refusal
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.text import begins, begins_a_word, closest, fold, has_word, split_number

_NUMBERS = re.compile(r"([0-9]{1,9})(?:[-–]([0-9]{1,9}))?")
_NUMBERED = re.compile(r"(.{0,200}?[^0-9])" + _NUMBERS.pattern)
_OTHER_CROWDS = {
    terms.PLAYERS.en: terms.Term("party", "grupo", "pcs", "heroes", "héroes"),
    terms.ALL.en: terms.Term("everyone", "everybody"),
}
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("ces", "z"), ("men", "man"))


def singulars(plural: str) -> set[str]:
    """Folded, and only some of them are words."""
    wanted = fold(plural)
    return {wanted.removesuffix(end) + one for end, one in _PLURALS if wanted.endswith(end)}


class Nobody(Refusal):
    """The names were good, but there is no one behind them just now."""


class Directory:
    """Looks up items of WHO. The answers are ids, or the English word for a crowd such as `all`."""

    def __init__(self, scene: Scene, *, has_self: bool = False) -> None:
        self._scene = scene
        self._crowds = (*terms.CROWDS, terms.SELF) if has_self else terms.CROWDS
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

    @cached_property
    def _first_words(self) -> set[str]:
        names = (each.name.split() for each in self._named.values())
        return {fold(words[0]) for words in names if len(words) > 1}

    def knows(self, name: str) -> bool:
        return fold(name) in self._named

    def is_group(self, name: str) -> bool:
        return fold(name) in self.groups and not self.knows(name)

    def begins_another(self, name: str) -> bool:
        return fold(name) in self._first_words

    def is_range_of(self, span: str, ids: list[str]) -> bool:
        return not self.knows(span) and not self.is_group(span) and self._numbered(span) == [ids]

    def is_spelt_by(self, parts: Sequence[str]) -> bool:
        """Whether these words are together a name, a group, or a group and its numbers."""
        whole, folded = " ".join(parts), list(map(fold, parts))
        named, group = self._named.get(fold(whole)), self.groups.get(fold(whole))
        if named and not isinstance(named, Character) and (self.knows(parts[0]) or self.is_group(parts[0])):
            return False  # in `move Guard Tower` the guards move, even if there is a Guard Tower
        name = named.name if named else split_number(group[0].name)[0] if group else ""
        if folded == list(map(fold, name.split())):
            return True
        has_number = _NUMBERS.fullmatch(parts[-1]) and not parts[-2][-1].isdigit()
        return bool(has_number and self._numbered(whole))

    def look_up_list(self, word: Word) -> tuple[str, ...]:
        items = [word.text] if self.knows(word.text) else [each.text for each in word.items] or [""]
        for at, item in enumerate(items[1:], 1):  # as in `guard1,3`
            earlier = _NUMBERED.fullmatch(items[at - 1])
            if earlier and _NUMBERS.fullmatch(item) and not self.knows(item):
                items[at] = earlier[1] + item
        return tuple({id: None for item in dict.fromkeys(items) for id in self.look_up(item)})

    def surely_names(self, item: str) -> bool:
        """By a whole name, a whole word of one, or a number in a group; not by a mere start."""
        if terms.SMALL_WORDS.matches(item):
            return False
        return self.knows(item) or bool(self._numbered(item) or self._plural(item) or self._with_word(item))

    def look_up(self, item: str) -> list[str]:
        wanted = fold(item)
        if named := self._named.get(wanted) or self._named.get(wanted.removeprefix("@")):
            return [named.id]
        if crowd := terms.match(item, self._crowds):
            return [crowd.en]
        if wanted in self.groups:
            return [each.id for each in self.groups[wanted]]
        self._check_not_away(item)
        candidates = self._numbered(item) or self._begun(item) or self._plural(item)
        candidates = candidates or self._with_word(item) or self._by_part(item, begins_a_word)
        if len(candidates) == 1:
            return candidates[0]
        if not candidates and (others := [id for id, each in _OTHER_CROWDS.items() if each.matches(item)]):
            return others
        raise self._refusal(item, candidates)

    def _check_not_away(self, item: str) -> None:
        """The whole name of someone who is not here must not pass for the start of someone else's."""
        scene = self._scene
        away = [each.name for each in scene.encounter.left] + [
            each.name for each in scene.campaign.party.values()
        ]
        if name := next((each for each in away if fold(each) == fold(item)), None):
            raise Refusal("{name} is not in this encounter.", name=name)

    def _numbered(self, item: str) -> list[list[str]]:
        """For `guard1-3` or `g4`, the members meant in each group that has any."""
        match = _NUMBERED.fullmatch(fold(item))
        if not match:
            return []
        start, (low, high) = match[1], sorted((int(match[2]), int(match[3] or match[2])))
        groups = [start] if start in self.groups else [each for each in self.groups if each.startswith(start)]
        found = []
        for group in groups or self._groups_with_word(start):
            numbered = sorted((split_number(each.name)[1] or 0, each.id) for each in self.groups[group])
            found.append([id for number, id in numbered if low <= number <= high])
        return [each for each in found if each]

    def _begun(self, item: str) -> list[list[str]]:
        begun = [each for each in self._named.values() if begins(each.name, item)]
        begun = [each for each in begun if isinstance(each, Character)] or begun
        if any(name.startswith(fold(item)) and group == begun for name, group in self.groups.items()):
            return [[each.id for each in begun]]
        return [[each.id] for each in begun]

    def _plural(self, item: str) -> list[list[str]]:
        names = [each for each in singulars(item) if each in self.groups]
        names = names or [name for each in singulars(item) for name in self._groups_with_word(each)]
        return [[each.id for each in self.groups[name]] for name in sorted(set(names))]

    def _groups_with_word(self, word: str) -> list[str]:
        return [name for name, group in self.groups.items() if has_word(group[0].name, word)]

    def _with_word(self, item: str) -> list[list[str]]:
        return self._by_part(item, has_word)

    def _by_part(self, item: str, fits: Callable[[str, str], bool]) -> list[list[str]]:
        """As `Tom` finds Old Tom, and `rat` all the Giant Rats."""
        if terms.SMALL_WORDS.matches(item):
            return []
        found = [each for each in self._named.values() if fits(each.name, item)]
        found = [each for each in found if isinstance(each, Character)] or found
        return (
            [[each.id for each in found]] if found in self.groups.values() else [[each.id] for each in found]
        )

    def _refusal(self, item: str, candidates: list[list[str]]) -> Refusal:
        if candidates:
            names = {each.id: each.name for each in self._named.values()}
            return Refusal(
                '"{word}" fits several: {names:any}. Type more of the name.',
                word=item,
                names=[names[id] for ids in candidates for id in ids],
            )
        if not self._named:
            return Nobody("Nobody is here yet. Add someone with `add NAME`.")
        near = closest(item, (each.name for each in self._named.values()))
        return Refusal('Nobody here is called "{word}". Try {names:any}.', word=item, names=near)
