"""How a verb is declared. Parsing, hints, completion, help and the manual all read this."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct, field

from rules.dice.purposes import Purpose
from rules.language.phrasebook import FOR_SCRIPTS, Phrasebook
from rules.language.words import Word, Words
from rules.model.ended import EndedScenes
from rules.model.events import Event
from rules.model.identity import Sort
from rules.model.messages import N_, Message, Refusal
from rules.model.pack import Pack, both
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.terms import THEM, Term
from rules.model.text import fold
from rules.packs.shelf import pack_of


class Mention(Struct, frozen=True):
    """Where a line names something in the campaign, and the ids that it meant."""

    start: int
    end: int
    kind: "Kind"
    value: Any


WordSort = Literal["trait", "place", "condition", "kind", "weapon", "thing", "name"]


class NewWord(Struct, frozen=True):
    """A word that a line would bring into being, and what as."""

    sort: WordSort
    word: str


class Shorthand(Struct, frozen=True):
    """Words of a line that may be short for something, such as `conc` for `concentrating`.

    The grammar only points them out. They count where a rewrite in force names their `spot`.
    """

    spot: str
    line: str
    start: int
    end: int
    meanings: list[str]  # what might be written in their place
    refusal: Refusal | None = None  # how to ask which is meant, if the usual question will not do

    def with_instead(self, text: str) -> str:
        """Return the whole line, with `text` in place of these words."""
        return self.line[: self.start] + text + self.line[self.end :]


class Context(Struct):
    """What words are read against. Stored commands name things `by_id`; people, by name."""

    scene: Scene
    language: str = "en"
    by_id: bool = False
    verbs: "Lexicon" = field(default_factory=lambda: Lexicon())
    verb: "Verb | None" = None
    args: dict[str, Any] = {}
    numbers_name: bool = False  # whether `guard 2` is Guard 2, or the group and then a number
    phrasebook: Phrasebook = FOR_SCRIPTS  # the rewrites in force, which the grammar itself never applies
    lead_in: str = ""  # the line before this verb, as in `in 2 `
    depth: int = 0  # of commands inside others
    is_branch: bool = False  # it comes after `then` or `else`, and so ends at another
    can_take_else: bool = False  # a command around this one
    user: Character | None = None  # whom `self` stands for
    trait: str = ""  # what `trait` stands for
    roll: tuple[int, bool] | None = None  # what `result` and `critical` stand for, once that is known
    ended: EndedScenes | None = None  # where the people of ended scenes are looked up
    is_in_notes: bool = False  # the words are the GM's notes, so nobody can be asked what they mean
    # What reading the line has turned up.
    remarks: list[Event] = []
    mentions: list[Mention] = []
    new_words: list[NewWord] = []
    shorthands: list[Shorthand] = []
    slots: dict[tuple[object, str], list[tuple[int, str]]] = {}  # what each slot has taken already
    passed_over: list[str] = []  # names such as Guard 2, which were read as a group and a number

    @property
    def pack(self) -> Pack:
        """The pack of the game that the scene's campaign is played with."""
        return pack_of(self.scene.campaign)

    def afresh(self, *, numbers_name: bool = False) -> "Context":
        """Return a context for reading a whole line, with nothing that an earlier reading turned up."""
        return Context(
            self.scene,
            self.language,
            self.by_id,
            self.verbs,
            numbers_name=numbers_name,
            phrasebook=self.phrasebook,
            is_branch=self.is_branch,
            user=self.user,
            trait=self.trait,
            roll=self.roll,
            ended=self.ended,
            is_in_notes=self.is_in_notes,
        )

    def point_out(
        self, spot: str, words: Words, start: int, *meanings: str, refusal: Refusal | None = None
    ) -> None:
        """Note that the words taken since `start` are a `Shorthand`."""
        end = len(words.line[: words.position].rstrip())
        self.shorthands.append(Shorthand(spot, words.line, start, end, list(meanings), refusal))

    def line(self, verb: str, *words: object) -> str:
        """Return a command to offer in place of this one, in the GM's language. The `verb` is in English."""
        term = next(own.term for own in self.verbs if own.term.en == verb)
        return self.lead_in + " ".join(map(str, (term.spoken(self.language), *words)))


class Gone(Refusal):
    """Something that a command names is no longer there."""

    def __init__(self, name: str, template: str = N_("{name} is no longer here.")) -> None:
        super().__init__(template, name=name)
        self.name = name


class Pointer:
    """Says what is to stand in a command in place of each thing that it names. Either may raise `Gone`."""

    def id(self, sort: Sort, id: str) -> str:
        """Return what replaces a thing's id. By default, nothing changes."""
        return id

    def name(self, sort: Sort, name: str) -> str:
        """Return what replaces a name that may be that of a thing which exists, or of a new one."""
        return name

    def group(self, reference: str) -> list[str]:
        """Return the references that replace one to a numbered group."""
        return [reference]


class Kind:
    """One kind of argument: how it is read, offered, written back and handed to a rule."""

    free_text = False  # it would take in any word at all
    takes_changes = False  # such as `+=2`
    takes_lengths = False  # such as `for 10 min`

    def take(self, words: Words, context: Context) -> Any:
        """Take this argument's words, and return its value. Raises `Refusal`."""
        return self.read(words.pop(), context)

    def read(self, word: Word, context: Context) -> Any:
        """Return the value of a single word. Raises `Refusal`."""
        raise NotImplementedError

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a single word can be one of these."""
        try:
            self.read(word, context)
        except Refusal:
            return False
        return True

    def starts(self, words: Words, context: Context) -> bool:
        """Whether the next words, which no key leads, are one of these."""
        return self.fits(words.peek(), context)

    def surely_starts(self, words: Words, context: Context) -> bool:
        """Whether the next words are one of these, even where they could be part of a name."""
        return False

    def gives_way(self, words: Words, context: Context) -> bool:
        """Whether the word of an option of this kind is here a name that the GM has given something."""
        return False

    def is_whole_name(self, word: str, context: Context) -> bool:
        """Whether something that this kind stands for is called exactly that."""
        return False

    def choices(self, context: Context) -> Iterable[str]:
        """Return the words to offer for it while a line is typed."""
        return ()

    def spell(self, value: Any, context: Context) -> str:
        """Return a value as it is typed."""
        return str(value)

    def resolve(self, value: Any, scene: Scene) -> Any:
        """Return what the rule is handed for a value, such as the characters for some ids."""
        return value

    def usage(self, language: str) -> str | None:
        """Return its place in a line of syntax, or None if the argument's own name says it."""
        return None

    def repointed(self, value: Any, pointer: Pointer) -> Any:
        """Return the value with each thing of the campaign that it names replaced, as the pointer says."""
        return value


class Pairs(Kind):
    """KEY=VALUE words whose keys the GM invents, gathered into one dict."""

    def take_pair(self, key: str, words: Words, context: Context, pairs: dict[Any, Any]) -> None:
        """Take the value for a key, and put it into `pairs`."""
        raise NotImplementedError

    def end_subject(self, words: Words, context: Context) -> None:
        """Mark where the name that comes next ends, if punctuation sets it off from one of these."""

    def take_phrase(self, words: Words, context: Context, name: str) -> bool:
        """Take words that give one of these in some other way than a key and a value, and say if any did.

        What they give goes into the argument of this `name`, or is put back as KEY=VALUE.
        """
        return False

    def is_a_pair(self, words: Words, context: Context) -> bool:
        """Whether the next two words, which nothing else takes, are to be read as a key and its value."""
        return True

    def holds(self, key: str, context: Context) -> bool:
        """Whether the command's subject already has one by exactly this name."""
        raise NotImplementedError

    def stands_alone(self, word: Word, context: Context) -> bool:
        """Whether a word is a key that needs no value."""
        return False

    def knows(self, key: str, value: Word, context: Context) -> bool:
        """Whether `key value`, with no equals sign, is surely one of these."""
        raise NotImplementedError

    def surely_starts(self, words: Words, context: Context) -> bool:
        """Whether the next words are a key that needs no value, or a known key and its value."""
        if self.stands_alone(words.peek(), context):
            return True
        return len(words) > 1 and self.knows(words.peek().text, words.peek(1), context)


class Param(Struct, frozen=True):
    """An argument. A `keyed` one is written `need=3`; one that is also `bare` may be just `3`."""

    term: Term
    kind: Kind
    ask: str | Message  # a template, or a pack's own words
    required: bool = False
    keyed: bool = False
    bare: bool = True
    keyword: str = ""  # the rule's name for it, where the term will not do
    offer: Callable[[Context], Iterable[str]] | None = None
    lead: Term | None = None  # may come before its value, as `for` does in `for 3 turns`
    unit: Term | None = None  # may come after it
    # These three say when its word ends a name that comes before it, as in `add Goblin Ally`.
    lower_case: bool = False  # with a capital, its word stays part of a name
    exact: bool = False  # without its `=` or a value that is surely its own, it stays part of a name
    needs_equals: bool = False  # without its `=`, it is no option at all
    only_with: str = ""  # another argument, before which its word means nothing
    signed: bool = False  # a number with a sign and no key is this one
    needs: str = ""  # one of a pack's `features`, without which it is not offered

    @property
    def name(self) -> str:
        """The keyword under which the rule is given this argument."""
        return self.keyword or self.term.en


class Key(Struct, frozen=True):
    """A key of the live screen. Verbs that share one appear as a menu."""

    id: str
    default: str
    label: str
    first: str = ""  # the verb that heads its menu, and so the one that Enter picks


class Shortcut(Struct, frozen=True):
    """A value of a verb's argument that has its own entry in the menu."""

    term: Term
    letters: str
    names_who: bool = False  # it stands in for the selection
    help: str = ""


class Verb(Struct, frozen=True):
    """A kind of command. `run` takes the step, and then each argument by name."""

    term: Term
    help: str
    params: tuple[Param, ...]
    run: Callable[..., None]
    key: Key | None = None
    letters: str = ""  # in its key's menu: the English one, then the Spanish
    shortcuts: tuple[Shortcut, ...] = ()
    deferrable: bool = True  # whether a timer may hold it
    for_abilities: bool = False  # an ability may hold it, even if a timer may not
    opens: bool = False  # whether it shows the players a scene that is being prepared
    previewed: bool = True  # not if it takes many steps, or needs the history
    owns_numbers: bool = False  # whether a stray number after it is never offered as damage or healing
    needs: str = ""  # one of a pack's `features`, without which it is not offered
    adapt_to_pack: "Callable[[Verb, Pack], Verb] | None" = None  # adds its words and options
    variant: "Verb | None" = None  # what the word means if its first argument starts so. It may have one too
    example: tuple[str, ...] = ()  # the game's own, in English and in Spanish

    @property
    def forms(self) -> tuple["Verb", ...]:
        """The verb, and then its variants in the order in which they are tried."""
        return (self, *self.variant.forms) if self.variant else (self,)

    def option(self, key: str) -> Param | None:
        """Return the argument that is written with this key, if there is one."""
        return next((param for param in self.params if param.keyed and param.term.matches(key)), None)

    def under(self, pack: Pack) -> "Verb":
        """Return this verb as a game has it: with the pack's options, and without arguments that the game
        lacks.
        """
        verb = self.adapt_to_pack(self, pack) if self.adapt_to_pack else self
        if example := pack.usage.get(self.term.en):
            verb = replace(verb, example=tuple(both(example)))
        if all(pack.has(param.needs) for param in verb.params):
            return verb
        return replace(verb, params=tuple(param for param in verb.params if pack.has(param.needs)))


def needing(feature: str, verbs: Iterable[Verb]) -> tuple[Verb, ...]:
    """Return the verbs, marked as only for a game that has a feature."""
    return tuple(replace(verb, needs=feature) for verb in verbs)


class Lexicon(list[Verb]):
    """The verbs of one game. It knows those that the game lacks, so that a refusal can say so."""

    def __init__(
        self,
        every: Sequence[Verb] = (),
        pack: Pack | None = None,
        purposes: Callable[[Scene, Character], Iterable[Purpose]] = lambda scene, character: (),
    ) -> None:
        super().__init__(verb.under(pack) for verb in every if pack and pack.has(verb.needs))
        self.lacking = [verb for verb in every if pack and not pack.has(verb.needs)]
        self.purposes = purposes  # of the recurring rolls that someone bears

    def called(self, word: str) -> Verb | None:
        """Return the verb that has this whole word as one of its own."""
        return self._by_word.get(fold(word))

    @cached_property
    def _by_word(self) -> dict[str, Verb]:
        """Each verb under its folded spellings. Of two that share one, the earlier has it."""
        return {fold(spelling): verb for verb in reversed(self) for spelling in verb.term.spellings}

    def __hash__(self) -> int:  # type: ignore[override]
        """Hash it by identity, so that what is parsed with it can be cached. It never changes."""
        return id(self)


class Command(Struct, frozen=True):
    """A verb with its arguments, which name things by id."""

    verb: Verb
    args: dict[str, Any]
    remarks: tuple[Event, ...] = ()  # on how it was typed
    new_words: tuple[NewWord, ...] = ()

    @property
    def takes_targets(self) -> bool:
        """Whether it names `them`. In a command inside it, that word has another meaning."""
        return any(isinstance(value, tuple) and THEM.en in value for value in self.args.values())

    def and_those_inside(self) -> Iterator["Command"]:
        """Yield this command, and then every command inside it."""
        yield self
        for value in self.args.values():
            if isinstance(value, Command):
                yield from value.and_those_inside()

    def repointed(self, pointer: Pointer) -> "Command":
        """Return the command with each thing that it names replaced, as the pointer says."""
        args = dict(self.args)
        for param in self.verb.params:
            if param.name in args:
                args[param.name] = param.kind.repointed(args[param.name], pointer)
        return replace(self, args=args)
