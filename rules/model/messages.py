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
        """Whole commands that it offers in place of the refused one."""
        return list(self.message.values.get("lines", ()))


class Incomplete(Refusal):
    """Nothing is wrong so far, but there is more to type."""


class Unclear(Refusal):
    """It says no more than that one of its `lines` may be meant."""


class Lacking(Refusal):
    """A character has no such trait, which the GM may want to give on the spot."""


def does_not_fit(word: str, options: Sequence[object]) -> Refusal:
    return Refusal('"{word}" does not fit here. Try {options:any}.', word=word, options=options)


def unclear(*lines: str) -> Refusal:
    return Unclear("That could mean more than one thing. Write {lines:commands}.", lines=lines)


def name_taken(name: str) -> Refusal:
    return Refusal("{name} is taken. Pick another name.", name=name)


def not_racing(who: str, action: str) -> Refusal:
    return Refusal("{who} is not racing in {action}.", who=who, action=action)


Wording = Message | str  # a plain string is a name, or other text that is the same in every language


class TooDeep(Refusal):
    """Commands inside others would go on too long. It is never skipped: the whole step is refused."""
