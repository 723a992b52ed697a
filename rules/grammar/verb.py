"""How a verb is declared. Parsing, hints, completion, help and the manual all read this."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from rules.grammar.words import Word, Words
from rules.messages import Refusal
from rules.scene import Scene
from rules.terms import Term


class Context(Struct):
    """What words are read against. Stored commands name things `by_id`; people, by name."""

    scene: Scene
    language: str = "en"
    by_id: bool = False
    verb: "Verb | None" = None
    args: dict[str, Any] = {}


class Kind:
    """One kind of argument: how it is read, offered, written back and handed to a rule."""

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

    def read_pair(self, key: str, value: Word, context: Context) -> tuple[Any, Any]:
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

    @property
    def name(self) -> str:
        return self.keyword or self.term.en


class Key(Struct, frozen=True):
    """A key of the live screen. Verbs that share one appear as a menu."""

    id: str
    default: str
    label: str


class Verb(Struct, frozen=True):
    term: Term
    help: str
    params: tuple[Param, ...]
    run: Callable[..., None]
    key: Key | None = None
    shortcuts: tuple[Term, ...] = ()  # values of an argument that get their own menu entry
    deferrable: bool = True  # whether a timer may hold it
    previewed: bool = True  # not if it takes many steps, or needs the history


class Command(Struct, frozen=True):
    verb: Verb
    args: dict[str, Any]

    def run(self, scene: Scene) -> None:
        given = [param for param in self.verb.params if param.name in self.args]
        self.verb.run(scene, **{each.name: each.kind.resolve(self.args[each.name], scene) for each in given})
