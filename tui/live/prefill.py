"""How a key's command line begins: the verb, and whoever or whatever is selected."""

from rules.grammar import parser
from rules.grammar.kinds import Either
from rules.grammar.params import ACTION
from rules.grammar.references import subjects
from rules.grammar.verb import Command, Context, Verb
from rules.grammar.who import Who, spell_names
from rules.grammar.words import quote
from rules.messages import Refusal
from rules.rolls import Lacking
from rules.text import find
from tui.live.desk import Desk
from tui.live.menu import Option
from tui.words.catalogue import language
from tui.words.commands import words
from tui.words.phrases import term


def _takes_who(verb: Verb) -> bool:
    kind = verb.params[0].kind if verb.params else None
    return isinstance(kind.other if isinstance(kind, Either) else kind, Who)


def _selected_action(desk: Desk) -> str:
    """The one that the selection is working on, if there is just one."""
    view = desk.view
    theirs = {
        each.id
        for character in desk.selection.targets(view)
        for each in view.outlook.running.get(character.id, ())
    }
    return quote(view.scene.actions[theirs.pop()].name) if len(theirs) == 1 else ""


def prefill(desk: Desk, option: Option) -> str:
    verb, shortcut = option.verb, option.shortcut
    first = verb.params[0]
    parts = [verb.term.spoken(language())]
    if first is ACTION:
        parts.append(_selected_action(desk))
    elif _takes_who(verb) and not (isinstance(first.kind, Either) and shortcut):
        if not desk.who():
            return f"{parts[0]} "
        parts.append(desk.who())
    parts += [shortcut.spoken(language())] if shortcut else []
    return " ".join(filter(None, parts)) + " "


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


def give_trait(desk: Desk, line: str, lacking: Lacking) -> str:
    """The start of a `set` for everyone on the line who lacks the trait."""
    scene, values = desk.view.scene, lacking.message.values
    named = subjects(parser.read(line, Context(scene, language())).context)
    without = [each for each in named if not find(values["trait"], each.traits)]
    who = (
        spell_names(scene, without)
        if any(each.name == values["who"] for each in without)
        else quote(values["who"])
    )
    return f"{words('set')} {who} {quote(term(values['trait']))}="
