"""How a key's command line begins: the verb, and whoever or whatever is selected."""

from rules.grammar import parser
from rules.grammar.kinds import Either
from rules.grammar.params import ACTION
from rules.grammar.verb import Command, Context, Verb
from rules.grammar.who import Who
from rules.grammar.words import quote
from rules.messages import Refusal
from tui.live.desk import Desk
from tui.live.menu import Option
from tui.words.catalogue import language


def _takes_who(verb: Verb) -> bool:
    kind = verb.params[0].kind if verb.params else None
    return isinstance(kind.other if isinstance(kind, Either) else kind, Who)


def _selected_action(desk: Desk) -> str:
    """The one that the selection is working on, or the only one there is."""
    view = desk.view
    theirs = {
        each.id
        for character in desk.selection.targets(view)
        for each in view.outlook.running.get(character.id, ())
    }
    candidates = theirs or {id for id, each in view.scene.actions.items() if each.running}
    return quote(view.scene.actions[candidates.pop()].name) if len(candidates) == 1 else ""


def prefill(desk: Desk, option: Option) -> str:
    verb, shortcut = option.verb, option.shortcut
    first = verb.params[0]
    words = [verb.term.spoken(language())]
    if first is ACTION:
        words.append(_selected_action(desk))
    elif _takes_who(verb) and not (isinstance(first.kind, Either) and shortcut):
        if not desk.who():
            return f"{words[0]} "
        words.append(desk.who())
    words += [shortcut.spoken(language())] if shortcut else []
    return " ".join(filter(None, words)) + " "


def retargeted(desk: Desk, line: str) -> str:
    """The same command for whoever is selected now. One that takes no WHO is left as it is."""
    scene = desk.view.scene
    context = Context(scene, language())
    try:
        command = parser.parse(line, context)
    except Refusal:
        return line
    if "who" not in command.args:
        return line
    who = tuple(each.id for each in desk.selection.targets(desk.view))
    return parser.spell(Command(command.verb, command.args | {"who": who}), context)
