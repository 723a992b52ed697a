"""How a verb is declared. Parsing, hints, completion, help and the manual all read this."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct

from rules.language.words import Word, Words
from rules.model.events import Event
from rules.model.messages import Refusal
from rules.model.scene import Scene
from rules.model.terms import Term


class Mention(Struct, frozen=True):
    """Where a line names something in the campaign, and the ids that it meant."""

    start: int
    end: int
    kind: "Kind"
    value: Any


class Context(Struct):
    """What words are read against. Stored commands name things `by_id`; people, by name."""

    scene: Scene
    language: str = "en"
    by_id: bool = False
    verbs: "Sequence[Verb]" = ()
    verb: "Verb | None" = None
    args: dict[str, Any] = {}
    numbers_name: bool = False  # whether `guard 2` is Guard 2, or the group and then a number
    # What reading the line has turned up.
    remarks: list[Event] = []
    mentions: list[Mention] = []
    passed_over: list[str] = []  # names such as Guard 2, which were read as a group and a number


class Kind:
    """One kind of argument: how it is read, offered, written back and handed to a rule."""

    free_text = False  # it would take in any word at all

    def take(self, words: Words, context: Context) -> Any:
        return self.read(words.pop(), context)

    def read(self, word: Word, context: Context) -> Any:
        raise NotImplementedError

    def fits(self, word: Word, context: Context) -> bool:
        try:
            self.read(word, context)
        except Refusal:
            return False
        return True

    def starts(self, words: Words, context: Context) -> bool:
        """Whether the next words, which no key leads, are one of these."""
        return self.fits(words.peek(), context)

    def is_whole_name(self, word: str, context: Context) -> bool:
        """Whether something that this kind stands for is called exactly that."""
        return False

    def choices(self, context: Context) -> Iterable[str]:
        return ()

    def spell(self, value: Any, context: Context) -> str:
        return str(value)

    def resolve(self, value: Any, scene: Scene) -> Any:
        return value

    def usage(self, language: str) -> str | None:
        """Its place in a line of syntax, if the argument's own name would not say it."""
        return None


class Pairs(Kind):
    """KEY=VALUE words whose keys the GM invents, gathered into one dict."""

    def take_pair(self, key: str, words: Words, context: Context, pairs: dict[Any, Any]) -> None:
        raise NotImplementedError

    def holds(self, key: str, context: Context) -> bool:
        """Whether the command's subject already has one by exactly this name."""
        raise NotImplementedError

    def knows(self, key: str, value: Word, context: Context) -> bool:
        """Whether `key value`, with no equals sign, is surely one of these."""
        raise NotImplementedError


class Param(Struct, frozen=True):
    """An argument. A `keyed` one is written `need=3`; one that is also `bare` may be just `3`."""

    term: Term
    kind: Kind
    ask: str
    required: bool = False
    keyed: bool = False
    bare: bool = True
    keyword: str = ""  # the rule's name for it, where the term will not do
    offer: Callable[[Context], Iterable[str]] | None = None
    lead: Term | None = None  # may come before its value, as `for` does in `for 3 turns`
    unit: Term | None = None  # may come after it
    lower_case: bool = False  # a flag newer than its verb, whose capitalised word stays part of a name

    @property
    def name(self) -> str:
        return self.keyword or self.term.en


class Key(Struct, frozen=True):
    """A key of the live screen. Verbs that share one appear as a menu."""

    id: str
    default: str
    label: str


class Shortcut(Struct, frozen=True):
    """A value of a verb's argument that has its own entry in the menu."""

    term: Term
    letters: str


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
    previewed: bool = True  # not if it takes many steps, or needs the history


class Command(Struct, frozen=True):
    """A verb with its arguments, which name things by id."""

    verb: Verb
    args: dict[str, Any]
    remarks: tuple[Event, ...] = ()  # on how it was typed
