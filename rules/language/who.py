"""WHO: from what a GM types to the characters meant."""

from collections.abc import Iterable, Sequence

from rules.language.directory import Directory, Nobody
from rules.language.verb import Context, Gone, Kind, Mention, Pointer
from rules.language.words import Word, Words, in_quotes, quote
from rules.model import limits, terms
from rules.model.events import Remark
from rules.model.fields import Named
from rules.model.messages import N_, Refusal, does_not_fit
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.text import fold, numbered_runs, split_number

NO_SUCH_MEMBER = Remark("no-such-member", N_("There is no {name}, so this is for the whole group."))

_CROWDS = {term.en: term for term in (*terms.CROWDS, terms.SELF)}
_ANY_NUMBER = " #"  # after a group's name, it stands for whoever is in the group when the command runs


def members(scene: Scene, references: Iterable[str]) -> list[Character]:
    """Return whoever the references stand for at this moment, each once."""
    found: dict[str, Character] = {}
    for reference in references:
        if reference == terms.SELF.en and scene.user:
            found |= {scene.user: scene.cast[scene.user]} if scene.user in scene.cast else {}
        elif reference in scene.cast:
            found[reference] = scene.cast[reference]
        else:
            found |= {id: here for id, here in scene.cast.items() if _is_among(scene, here, reference)}
    return list(found.values())


def group_of(reference: str) -> str:
    """Return the name of the numbered group that a reference stands for, or nothing if it is no group's."""
    return reference.removesuffix(_ANY_NUMBER) if reference.endswith(_ANY_NUMBER) else ""


def reference_to_group(member: Named) -> str:
    """Return the reference to the numbered group that someone is in, or nothing if they have no number."""
    name, number = split_number(member.name)
    return "" if number is None else name + _ANY_NUMBER


def _with_groups(ids: tuple[str, ...], listed: Word, directory: Directory) -> tuple[str, ...]:
    """Return the ids with one reference in place of the members of each group that was named as a whole."""
    groups: dict[str, str] = {}
    for item in listed.items:
        if (
            not item.text
            or item.text[-1].isdigit()
            or directory.knows(item.text)
            or directory.knows(listed.text)
        ):
            continue
        meant = directory.look_up(item.text)
        for group in directory.groups.values():
            if meant == [member.id for member in group] and (len(group) > 1 or directory.is_group(item.text)):
                groups |= dict.fromkeys(meant, reference_to_group(group[0]))
    return tuple(dict.fromkeys(groups.get(id, id) for id in ids))


def _is_among(scene: Scene, character: Character, crowd: str) -> bool:
    """Return whether a character is in a crowd such as `players`, in a numbered group, or in a place."""
    if group := group_of(crowd):
        name, number = split_number(character.name)
        return number is not None and fold(name) == fold(group)
    match crowd:
        case "all":
            return True
        case "players" | "npcs":
            return character.player == (crowd == "players")
        case "winner" | "losers":
            race = scene.cause
            took_part = race is not None and character.id in race.who
            return race is not None and took_part and (character.id == race.winner) == (crowd == "winner")
        case "them" if scene.them is not None:
            return character.id in scene.them
        case "them":
            return scene.cause is not None and character.id in scene.cause.concerned
    return character.place == crowd


def spell_names(scene: Scene, characters: Sequence[Character], directory: Directory | None = None) -> str:
    """Return the shortest WHO that a GM would recognise: runs of numbered copies become ranges."""
    directory = directory or Directory(scene)
    by_name, items = {character.name: character.id for character in characters}, []
    for run in numbered_runs(by_name):
        group, first = split_number(run[0])
        span = f"{group}{first}-{split_number(run[-1])[1]}"
        if len(run) > 1 and directory.is_range_of(span, [by_name[name] for name in run]):
            items.append(span)
        else:
            items += run if first is None else [name.replace(" ", "") for name in run]
    # Unquoted, a name that begins another would run on into whatever is typed next.
    return ",".join(in_quotes(item) if directory.begins_another(item) else quote(item) for item in items)


def _pop_names(words: Words, directory: Directory, context: Context) -> Word:
    """Take a list of names from the line, with any that run over spaces, as `Old Tom` does."""
    listed = words.pop_list()
    while listed.items and (count := _further_words(listed.items[-1], words, directory, context)):
        pieces = [listed.raw, *(words.pop().raw for _ in range(count - 1)), words.pop_list().raw]
        listed = Word(" ".join(pieces), listed.start)
    return listed


def _further_words(name: Word, words: Words, directory: Directory, context: Context) -> int:
    """Return how many of the next words carry a name on."""
    following = [] if name.quoted else [word.raw for word in words.ahead(limits.NAME_WORDS - 1)]
    for count in range(len(following), 0, -1):
        parts = [*name.raw.split(), *following[: count - 1], following[count - 1].partition(",")[0]]
        if not directory.is_spelt_by(parts):
            continue
        if not parts[-1][0].isdigit() or context.numbers_name or _comes_before_text(context):
            return count
        context.passed_over.append(" ".join(parts))
    if following and following[0].isdigit() and _comes_before_text(context) and directory.is_group(name.text):
        context.remarks.append(NO_SUCH_MEMBER(name=f"{name.text} {following[0]}"))
    return 0


def _is_prose(word: str) -> bool:
    """Return whether a word is a common one in sentences, such as `the`, `no` or `hp`."""
    common = (terms.SMALL_WORDS, terms.QUALIFYING_WORDS, terms.PROSE_WORDS, terms.HIT_POINTS)
    return bool(terms.match(word, common))


def _comes_before_text(context: Context) -> bool:
    """Return whether the verb needs free text, so that a number after a name cannot be an amount."""
    params = context.verb.params if context.verb else ()
    return any(param.required and param.kind.free_text for param in params)


def _checked_id(scene: Scene, id: str) -> str:
    """Return an id of a stored command, or refuse one that stands for nothing and never did."""
    if id in scene.cast or id in scene.places or id in _CROWDS or id in scene.encounter.gone or group_of(id):
        return id
    raise Gone(id)


def _repointed(reference: str, pointer: Pointer) -> list[str]:
    """Return what a pointer puts in place of one reference. A crowd such as `players` stays as it is."""
    if group_of(reference):
        return pointer.group(reference)
    return [reference if reference in _CROWDS else pointer.id("characters", reference)]


def _spell_crowd(reference: str, context: Context) -> str:
    """Spell a reference to a crowd, a group or a place. A group is quoted, so no number can join its name."""
    if reference in _CROWDS:
        return _CROWDS[reference].spoken(context.language)
    if group := group_of(reference):
        return in_quotes(group)
    return quote(name_of(context.scene, reference))


class Who(Kind):
    """The argument that names characters. Its value is a tuple of ids, crowds and groups."""

    def __init__(self, *, dead_too: bool = False) -> None:
        self.dead_too = dead_too

    def take(self, words: Words, context: Context) -> tuple[str, ...]:
        """Take a list of names, note where it was typed, and return its ids, crowds and groups."""
        if context.by_id:
            return self.read(words.pop_list(), context)
        start, directory = words.position, Directory(context.scene, has_self=bool(context.user))
        listed = _pop_names(words, directory, context)
        if _comes_before_text(context) and _is_prose(listed.raw) and directory.only_begins(listed.raw):
            raise directory.nobody_called(listed.raw)  # `note the abbot lied` is not about Theo
        ids = directory.look_up_list(listed)
        if words and words.peek().raw == f"×{len(ids)}":  # as a folded row is printed
            words.pop()
        context.mentions.append(Mention(start, words.position, self, ids))
        return _with_groups(ids, listed, directory)

    def read(self, word: Word, context: Context) -> tuple[str, ...]:
        """Return whom one word names. It may list several names with commas, or ids in a stored command."""
        if context.by_id:
            return tuple({_checked_id(context.scene, item.text): None for item in word.items or [word]})
        return Directory(context.scene, has_self=bool(context.user)).look_up_list(word)

    def starts(self, words: Words, context: Context) -> bool:
        """Whether the next word names someone, or begins a name of several words that is typed in full."""
        if super().starts(words, context):
            return True
        return not context.by_id and bool(
            _further_words(words.peek(), words.after(1), Directory(context.scene), context)
        )

    def read_whole(self, text: str, context: Context) -> tuple[str, ...]:
        """Read a text that holds nothing but names, so that a number is part of one."""
        words = Words(text)
        ids = self.take(words, Context(context.scene, numbers_name=True))
        if words:
            raise does_not_fit(words.peek().text, list(self.choices(context)))
        return ids

    def first_of(self, words: Words, context: Context) -> tuple[str, ...]:
        """Return whom the next words name, if anyone, without taking them."""
        try:
            return self.take(words.after(0), Context(context.scene, numbers_name=True))
        except Refusal:
            return ()

    def runs_on(self, words: Words, context: Context) -> bool:
        """Whether the next word is only the first of a name that is typed in full."""
        trial = Context(context.scene)
        return bool(_further_words(words.peek(), words.after(1), Directory(context.scene), trial))

    def surely_starts(self, words: Words, context: Context) -> bool:
        """Whether the next word is beyond doubt a name here, or is `self` or `them` where there is a user."""
        if not words:
            return False
        if context.user and terms.match(words.peek().text, (terms.SELF, terms.THEM)):
            return True
        return not context.by_id and Directory(context.scene).surely_names(words.peek().text.rstrip(","))

    def starts_only_by_chance(self, words: Words, context: Context) -> bool:
        """Whether the next word, or any in its list, has a meaning of its own and merely begins a name.

        So the `no` of `Ana no muere` is not Nora, and the `set` of `set Orc -3 hp` is not Seth.
        """
        word = words.peek().raw.rstrip(",:")
        has_a_meaning = context.verbs.called(word) or context.phrasebook.has_word(word) or _is_prose(word)
        if has_a_meaning and Directory(context.scene).only_begins(word) and not self.runs_on(words, context):
            return True
        is_listed = len(words) > 1 and words.peek().raw.endswith(",")
        return is_listed and self.starts_only_by_chance(words.after(1), context)

    def is_whole_name(self, word: str, context: Context) -> bool:
        """Whether a word is the whole name of a character or a place in the scene."""
        return Directory(context.scene).knows(word)

    def choices(self, context: Context) -> Iterable[str]:
        """Yield `them` and `self` if there is a user, and then the characters, groups, places and crowds."""
        scene, directory = context.scene, Directory(context.scene)
        people = [character for character in scene.cast.values() if self.dead_too or not character.dead]
        if context.user:
            yield from (term.spoken(context.language) for term in (terms.THEM, terms.SELF))
        yield from (spell_names(scene, [character], directory) for character in people)
        groups = (group for group in directory.groups.values() if len(group) > 1)
        yield from (quote(split_number(group[0].name)[0]) for group in groups)
        yield from (quote(place.name) for place in scene.places.values())
        yield from (term.spoken(context.language) for term in (terms.ALL, terms.PLAYERS, terms.NPCS))

    def spell(self, value: tuple[str, ...], context: Context) -> str:
        """Return the names with commas between them, characters first, or the ids for a stored command."""
        scene = context.scene
        if context.by_id:
            return ",".join(map(quote, value))
        people = spell_names(scene, [scene.cast[id] for id in value if id in scene.cast])
        others = [_spell_crowd(id, context) for id in value if id not in scene.cast]
        return ",".join(filter(None, [people, *others]))

    def resolve(self, value: tuple[str, ...], scene: Scene) -> list[Character]:
        """Return the characters that the value names, less the dead unless `dead_too`, or refuse if none."""
        found = members(scene, value)
        if living := [character for character in found if self.dead_too or not character.dead]:
            return living
        if found:
            raise Refusal(
                "Dead: {who:names}. `revive` brings them back.", who=[character.name for character in found]
            )
        if not scene.cast:
            raise Nobody("Nobody is here yet. Add someone with `add NAME`.")
        names = [_CROWDS.get(id) or name_of(scene, id) for id in value]
        raise Nobody("There is nobody in {names:all} now.", names=names)

    def repointed(self, value: tuple[str, ...], pointer: Pointer) -> tuple[str, ...]:
        """Members of a numbered group who have gone are passed over, as long as anyone is left."""
        found, missing = list[str](), list[Gone]()
        for reference in value:
            try:
                found += _repointed(reference, pointer)
            except Gone as gone:
                if split_number(gone.name)[1] is None:
                    raise
                missing.append(gone)
        if missing and not found:
            raise missing[0]
        return tuple(dict.fromkeys(found))


class Another(Who):
    """Someone other than the command's own WHO, such as a rival."""

    def choices(self, context: Context) -> Iterable[str]:
        """Return the names of the characters who are up, except those in the command's own WHO."""
        scene = context.scene
        own = {character.id for character in members(scene, context.args.get("who", ()))}
        directory, others = (
            Directory(scene),
            (character for id, character in scene.cast.items() if id not in own),
        )
        return [spell_names(scene, [character], directory) for character in others if character.up]


def name_of(scene: Scene, id: str) -> str:
    """Return what a character, a place or a group is called. One that has gone is called by its id."""
    named = scene.cast.get(id) or scene.places.get(id)
    return named.name if named else group_of(id) or id


def starts_with_and(words: Words) -> bool:
    """Whether the next word is `and`, or the `e` that Spanish has for it before a name such as Inés."""
    if len(words) > 1 and words.peek().raw == "e":
        return fold(words.peek(1).text).startswith(("i", "hi"))
    return bool(words) and terms.AND.matches(words.peek().raw)


def only(who: Sequence[Character]) -> Character:
    """Return the one character in a list, or refuse a list of several."""
    if len(who) > 1:
        raise Refusal(
            "This takes one character. Pick {names:any}.", names=[character.name for character in who]
        )
    return who[0]
