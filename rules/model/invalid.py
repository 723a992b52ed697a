"""A fault in a campaign, with its place."""

from collections import Counter
from collections.abc import Container, Iterator
from contextlib import contextmanager

from rules.model.messages import Message, Refusal
from rules.model.text import fold

Path = tuple[str, ...]


class Invalid(Refusal):
    """`path` leads to the fault through the campaign's tables, as they are in its file."""

    def __init__(self, path: Path, problem: Message) -> None:
        super().__init__(problem.template, **problem.values)
        self.path = path


@contextmanager
def inside(path: Path) -> Iterator[None]:
    try:
        yield
    except Invalid:
        raise
    except Refusal as problem:
        raise Invalid(path, problem.message) from None


def check_unlike(names: list[str], path: Path) -> None:
    if len(set(map(fold, names))) < len(names):
        ((folded, _),) = Counter(map(fold, names)).most_common(1)
        first, second, *_ = (each for each in names if fold(each) == folded)
        problem = Message(
            "{name} and {other} would answer to one name. Rename one.", name=second, other=first
        )
        raise Invalid(path, problem)


def check_known(id: str, table: Container[str], path: Path) -> None:
    if id and id not in table:
        raise Invalid(path, Message("{name} is no longer here.", name=id))
