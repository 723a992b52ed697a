"""What a roll, or a rolled amount, is for. Each mechanic declares its own kinds of purpose."""

from collections.abc import Container

from msgspec import Struct

from rules.model.terms import Term


class PurposeKind:
    """A kind of thing that dice are rolled for. Calling it with a subject makes a `Purpose`.

    Histories and files hold its code, so that never changes. A roll that `recurs` is made turn after turn, so
    a result can be typed ahead for it alone. The GM then calls it by its subject, or else by its `term`.
    """

    def __init__(
        self, code: str, *, recurs: bool = False, term: Term | None = None, is_about_a_name: bool = False
    ) -> None:
        self.is_about_a_name = is_about_a_name  # its subject is the name of someone who has no id yet
        self.code = code
        self.recurs = recurs
        self.term = term
        if PURPOSE_KINDS.setdefault(code, self) is not self:
            raise ValueError(f"two kinds of purpose are called {code}")

    def __call__(self, subject: str = "") -> "Purpose":
        return Purpose(self, subject)


class Purpose(Struct, frozen=True, gc=False):
    """What one roll is for.

    Its `subject` tells it from others of its kind: an action's id, a hazard's name, a target.
    """

    kind: PurposeKind
    subject: str = ""

    @property
    def key(self) -> str:
        """What a result typed ahead for it says that it is `for`. Empty if there can be none."""
        if not self.kind.recurs:
            return ""
        if self.kind is ACTION_ROLL:
            return self.subject
        return f"{self.kind.code}:{self.subject}" if self.subject else self.kind.code


PURPOSE_KINDS: dict[str, PurposeKind] = {}

ACTION_ROLL = PurposeKind("action", recurs=True)


def is_own_key(key: str, actions: Container[str]) -> bool:
    """Return whether a purpose's key names something that its roller bears, and not an action.

    Such keys are `breath` and `hazard:poison`.
    """
    return key not in actions and (":" in key or (key in PURPOSE_KINDS and PURPOSE_KINDS[key].recurs))
