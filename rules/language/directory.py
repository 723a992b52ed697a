"""Who and what is in the encounter, under every name that a GM may type for them."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from rules.language.plurals import singular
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
    terms.PLAYERS: terms.PARTY,
    terms.ALL: terms.EVERYONE,
}
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("ces", "z"), ("men", "man"))


def singulars(plural: str) -> set[str]:
    """Return the folded forms that a word may be the plural of. Only some of them are real words."""
    wanted = fold(plural)
    forms = {wanted.removesuffix(end) + one for end, one in _PLURALS if wanted.endswith(end)}
    return (forms | {fold(singular(plural))}) - {wanted}


def crowd_called(word: str) -> terms.Term | None:
    """Return the crowd that a word stands for, such as the players for `party`, if it is such a word."""
    others = (crowd for crowd, words in _OTHER_CROWDS.items() if words.matches(word))
    return terms.match(word, terms.CROWDS) or next(others, None)


class Nobody(Refusal):
    """A refusal of names that are good, but have no one behind them just now."""


class Directory:
    """Looks up items of WHO. The answers are ids, or the English word for a crowd such as `all`."""

    def __init__(self, scene: Scene, *, has_self: bool = False) -> None:
        self._scene = scene
        self._crowds = (*terms.CROWDS, terms.SELF) if has_self else terms.CROWDS
        named: list[Named] = [*scene.places.values(), *scene.cast.values()]
        self._named = {fold(thing.name): thing for thing in named}

    @cached_property
    def groups(self) -> dict[str, list[Character]]:
        """The numbered characters, by their group's folded name."""
        groups: dict[str, list[Character]] = {}
        for character in self._scene.cast.values():
            group, number = split_number(character.name)
            if number is not None:
                groups.setdefault(fold(group), []).append(character)
        return groups

    @cached_property
    def _first_words(self) -> set[str]:
        """The folded first word of each name that has several."""
        names = (thing.name.split() for thing in self._named.values())
        return {fold(words[0]) for words in names if len(words) > 1}

    def knows(self, name: str) -> bool:
        """Whether a character or a place has exactly this name."""
        return fold(name) in self._named

    def is_group(self, name: str) -> bool:
        """Whether this is a group's name, and no single thing's."""
        return fold(name) in self.groups and not self.knows(name)

    def begins_another(self, name: str) -> bool:
        """Whether this is the first word of a longer name."""
        return fold(name) in self._first_words

    def is_range_of(self, span: str, ids: list[str]) -> bool:
        """Whether a range such as `guard1-3` would be read as exactly these characters."""
        return not self.knows(span) and not self.is_group(span) and self._numbered(span) == [ids]

    def is_spelt_by(self, parts: Sequence[str]) -> bool:
        """Whether these words are together a name, a group, its plural, or a group and its numbers."""
        whole, folded = " ".join(parts), list(map(fold, parts))
        named, group = self._named.get(fold(whole)), self.groups.get(fold(whole))
        if named and not isinstance(named, Character) and (self.knows(parts[0]) or self.is_group(parts[0])):
            return False  # in `move Guard Tower` the guards move, even if there is a Guard Tower
        group_name = split_number(group[0].name)[0] if group else ""
        name = named.name if named else group_name
        if folded == list(map(fold, name.split())):
            return True
        if not named and self._is_plural_of_a_group(parts):
            return True
        has_number = _NUMBERS.fullmatch(parts[-1]) and not parts[-2][-1].isdigit()
        return bool(has_number and self._numbered(whole))

    def _is_plural_of_a_group(self, parts: Sequence[str]) -> bool:
        """Whether these words are, word for word, the plural of a group's name."""
        groups = (self.groups[form] for form in singulars(" ".join(parts)) if form in self.groups)
        return any(len(split_number(group[0].name)[0].split()) == len(parts) for group in groups)

    def look_up_list(self, word: Word) -> tuple[str, ...]:
        """Return the ids that a list with commas names, each once."""
        items = [word.text] if self.knows(word.text) else [part.text for part in word.items] or [""]
        for index, item in enumerate(items[1:], 1):  # as in `guard1,3`
            earlier = _NUMBERED.fullmatch(items[index - 1])
            if earlier and _NUMBERS.fullmatch(item) and not self.knows(item):
                items[index] = earlier[1] + item
        return tuple({id: None for item in dict.fromkeys(items) for id in self.look_up(item)})

    def surely_names(self, item: str) -> bool:
        """Whether an item is a whole name, a whole word of one, or a number in a group.

        A mere start is not.
        """
        if terms.SMALL_WORDS.matches(item):
            return False
        return self.knows(item) or bool(self._numbered(item) or self._plural(item) or self._with_word(item))

    def only_begins(self, item: str) -> bool:
        """Whether an item is the start of a name, or of a word in one, and is nothing more."""
        is_more = crowd_called(item) or self.knows(item) or self.is_group(item) or self.surely_names(item)
        return not is_more and bool(self._begun(item) or self._by_part(item, begins_a_word))

    def look_up(self, item: str) -> list[str]:
        """Return the ids that one item of a list names. Refuses one that fits nobody, or several."""
        wanted = fold(item)
        if named := self._named.get(wanted) or self._named.get(wanted.removeprefix("@")):
            return [named.id]
        if crowd := terms.match(item, self._crowds):
            return [crowd.en]
        if wanted in self.groups:
            return [member.id for member in self.groups[wanted]]
        self._check_not_away(item)
        if (crowd := crowd_called(item)) and not self.begins_another(item):
            return [crowd.en]
        candidates = self._numbered(item) or self._begun(item) or self._plural(item)
        candidates = candidates or self._with_word(item) or self._by_part(item, begins_a_word)
        if len(candidates) == 1:
            return candidates[0]
        raise self._refusal(item, candidates)

    def _check_not_away(self, item: str) -> None:
        """Refuse the whole name of someone who is not here, lest it pass for the start of someone else's."""
        scene = self._scene
        away = [leaver.name for leaver in scene.encounter.left] + [
            member.name for member in scene.campaign.party.values()
        ]
        if name := next((absent for absent in away if fold(absent) == fold(item)), None):
            raise Refusal("{name} is not in this scene.", name=name)

    def _numbered(self, item: str) -> list[list[str]]:
        """Return the members that `guard1-3` or `g4` means, as a list of ids for each group that has any."""
        match = _NUMBERED.fullmatch(fold(item))
        if not match:
            return []
        start, (low, high) = match[1], sorted((int(match[2]), int(match[3] or match[2])))
        groups = [start] if start in self.groups else [key for key in self.groups if key.startswith(start)]
        found = []
        for group in groups or self._groups_with_word(start):
            numbered = sorted((split_number(member.name)[1] or 0, member.id) for member in self.groups[group])
            found.append([id for number, id in numbered if low <= number <= high])
        return [members for members in found if members]

    def _begun(self, item: str) -> list[list[str]]:
        """Return the ids for each name, or for the one group, that an item is the start of."""
        begun = [thing for thing in self._named.values() if begins(thing.name, item)]
        begun = [thing for thing in begun if isinstance(thing, Character)] or begun
        if any(name.startswith(fold(item)) and group == begun for name, group in self.groups.items()):
            return [[thing.id for thing in begun]]
        return [[thing.id] for thing in begun]

    def _plural(self, item: str) -> list[list[str]]:
        """Return the members' ids for each group of which an item is the plural."""
        names = [form for form in singulars(item) if form in self.groups]
        names = names or [name for form in singulars(item) for name in self._groups_with_word(form)]
        return [[member.id for member in self.groups[name]] for name in sorted(set(names))]

    def _groups_with_word(self, word: str) -> list[str]:
        """Return the folded names of the groups that have this whole word in their name."""
        return [name for name, group in self.groups.items() if has_word(group[0].name, word)]

    def _with_word(self, item: str) -> list[list[str]]:
        """Return the ids for each name, or for the one group, that has an item as a whole word."""
        return self._by_part(item, has_word)

    def _by_part(self, item: str, fits: Callable[[str, str], bool]) -> list[list[str]]:
        """Return the ids for each name, or the one group, that an item `fits`, as `Tom` fits Old Tom."""
        if terms.SMALL_WORDS.matches(item):
            return []
        found = [thing for thing in self._named.values() if fits(thing.name, item)]
        found = [members for members in found if isinstance(members, Character)] or found
        return (
            [[members.id for members in found]]
            if found in self.groups.values()
            else [[members.id] for members in found]
        )

    def _refusal(self, item: str, candidates: list[list[str]]) -> Refusal:
        """Return the refusal for an item that fits several candidates, or none."""
        if candidates:
            names = {thing.id: thing.name for thing in self._named.values()}
            return Refusal(
                '"{word}" fits several: {names:any}. Type more of the name.',
                word=item,
                names=[names[id] for ids in candidates for id in ids],
            )
        return self.nobody_called(item)

    def nobody_called(self, item: str) -> Refusal:
        """Return the refusal for an item that names nobody."""
        if not self._named:
            return Nobody("Nobody is here yet. Add someone with `add NAME`.")
        near = closest(item, (thing.name for thing in self._named.values()))
        return Refusal('Nobody here is called "{word}". Try {names:any}.', word=item, names=near)
