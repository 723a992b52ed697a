"""A fault in a campaign, with its place."""

from collections import Counter
from collections.abc import Container, Iterator
from contextlib import contextmanager

from rules.model.messages import Message, Refusal
from rules.model.text import fold

Path = tuple[str, ...]


class Invalid(Refusal):
    """A refusal of a campaign or a pack, with the `path` of keys that leads to the fault in its file."""

    def __init__(self, path: Path, problem: Message) -> None:
        super().__init__(problem.template, **problem.values)
        self.path = path


@contextmanager
def inside(path: Path) -> Iterator[None]:
    """Turn any refusal raised in the block into an `Invalid` at this path, unless it already has a path."""
    try:
        yield
    except Invalid:
        raise
    except Refusal as problem:
        raise Invalid(path, problem.message) from None


def check_unlike(names: list[str], path: Path) -> None:
    """Raise `Invalid` if two of the names differ only in case, accents or spaces."""
    if len(set(map(fold, names))) < len(names):
        folded, _count = Counter(map(fold, names)).most_common(1)[0]
        first, second, *_ = (name for name in names if fold(name) == folded)
        problem = Message(
            "{name} and {other} would answer to one name. Rename one.", name=second, other=first
        )
        raise Invalid(path, problem)


def check_known(id: str, table: Container[str], path: Path) -> None:
    """Raise `Invalid` if an id is given and is not in the table."""
    if id and id not in table:
        raise Invalid(path, Message("{name} is no longer here.", name=id))
