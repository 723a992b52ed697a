"""What the rules have to say, as data. The words are chosen where it is shown."""

from collections.abc import Sequence
from typing import Any


def N_(template: str) -> str:
    """Mark a template for the translation catalogue."""
    return template


class Message:
    """An English template, which is also its key in the catalogue, and the values that fill it."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: Any) -> None:
        self.template = template
        self.values = values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.template, self.values) == (other.template, other.values)

    def __hash__(self) -> int:
        return hash(self.template)

    def __repr__(self) -> str:
        return f"Message({self.template!r}, **{self.values!r})"


class Refusal(Exception):
    """Why something was not done. Nothing has changed."""

    def __init__(self, template: str, /, **values: Any) -> None:
        super().__init__(template, values)
        self.message = Message(template, **values)

    @property
    def lines(self) -> list[str]:
        """The whole commands that the refusal offers in place of the refused one."""
        return list(self.message.values.get("lines", ()))


class Incomplete(Refusal):
    """A refusal of a line that is right so far, but has more to be typed."""


class UnknownNumber(Incomplete):
    """A refusal of a line that needs one more number. Its `key` value is the option that gives it."""


class Unclear(Refusal):
    """A refusal that says only that one of its `lines` may be meant."""


class Lacking(Refusal):
    """A refusal because a character has no such trait, which the GM may want to give on the spot."""


def does_not_fit(word: str, options: Sequence[object]) -> Refusal:
    """Return the refusal of a word that is none of the options."""
    return Refusal('"{word}" does not fit here. Try {options:any}.', word=word, options=options)


def unclear(*lines: str) -> Refusal:
    """Return the refusal of a line that could mean any of these commands."""
    return Unclear("That could mean more than one thing. Write {lines:commands}.", lines=lines)


def name_taken(name: str) -> Refusal:
    """Return the refusal of a name that is already in use."""
    return Refusal("{name} is taken. Pick another name.", name=name)


def not_racing(who: str, action: str) -> Refusal:
    """Return the refusal for someone who is not in a race."""
    return Refusal("{who} is not racing in {action}.", who=who, action=action)


Wording = Message | str  # a plain string is a name, or other text that is the same in every language


class TooDeep(Refusal):
    """A refusal of commands that nest too far. It is never skipped: the whole step is refused."""
