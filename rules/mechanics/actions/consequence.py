"""What follows from an action's failure, when it is given on the line that starts the action."""

from rules.engine.step import Step
from rules.language.params import ELSE
from rules.language.verb import Command
from rules.model import terms
from rules.model.events import Remark
from rules.model.messages import N_
from rules.model.records import replace
from rules.model.state import Action
from rules.model.terms import Term

_IF_IT_FAILS = Term(
    *("else", "si falla", "si fallan", "if it fails", "if she fails", "if he fails", "if they fail"),
    *terms.ELSE.spellings[1:],
)
ON_FAILURE = replace(ELSE, term=_IF_IT_FAILS, ask=N_("a command for `them`, if it fails"))
NO_DEADLINE = Remark(
    "no-deadline-to-miss", N_("{action} has no deadline, so failed rolls do not make it fail. `fail` does.")
)


def attach(step: Step, action: Action, command: Command) -> None:
    """Hold a command until an action fails, just as `when` would."""
    when = step.context().verbs.called("when")
    assert when, "every game has timers"
    step.run(Command(when, {"action": action.id, "outcome": "fails", "command": command}))
    if not action.turns:
        step.remark(NO_DEADLINE(action=action.name))
