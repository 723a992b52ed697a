"""The circumstances that could apply to a command, each with the line that would switch it."""

from collections.abc import Mapping

from msgspec import Struct

from rules.language.switches import SWITCH
from rules.language.verb import Command
from rules.model.records import replace
from rules.model.terms import Term


class Switch(Struct, frozen=True):
    """A circumstance that could apply to a command, and whether it does."""

    term: Term
    is_on: bool
    switched: Command  # the same command, with it the other way
    unsaid: Command  # the same command, with no word of it


def switches_of(command: Command, consulted: Mapping[str, bool]) -> list[Switch]:
    """Return a switch for each circumstance that a rehearsal `consulted`, or that the line names."""
    switches = []
    for param in command.verb.params if consulted else ():
        word = param.name.removeprefix(SWITCH)
        if param.name.startswith(SWITCH) and (word in consulted or param.name in command.args):
            is_on = bool(command.args.get(param.name, consulted.get(word)))
            switched = replace(command, args=command.args | {param.name: not is_on})
            others = {name: value for name, value in command.args.items() if name != param.name}
            switches.append(Switch(param.term, is_on, switched, replace(command, args=others)))
    return switches
