"""How a key's command line begins: the verb, and whoever or whatever is selected."""

from rules.language import parser, spelling
from rules.language.kinds import Either, main_kind
from rules.language.params import ACTION, CLOCK_PARAM
from rules.language.references import subjects
from rules.language.verb import Command, Param
from rules.language.who import Who
from rules.language.words import quote
from rules.model.messages import Lacking, Refusal
from rules.model.terms import PLAYERS
from rules.model.text import find
from rules.play import parse
from rules.views.commands import ATTACK, REST, WhoOrTemplate
from tui.live.core.controller import Controller
from tui.live.core.verb_menu import Option
from tui.words.catalogue import language
from tui.words.commands import words
from tui.words.phrases import say, term


def _takes_who(param: Param) -> bool:
    return isinstance(main_kind(param.kind), Who | WhoOrTemplate)


def _selected_action(controller: Controller) -> str:
    """The one that the selection is working on, if there is just one."""
    view = controller.view
    tasks = [task for each in controller.selection.targets(view) for task in view.tasks(each.id)]
    theirs = {each.label for each in tasks if not each.daily} or {each.label for each in tasks}
    return quote(say(theirs.pop())) if len(theirs) == 1 else ""


def _needs_only_air(controller: Controller, option: Option) -> bool:
    """Then a rescue is a breath, since `rescue` ends only hazards and leaves places."""
    chosen = controller.selection.targets(controller.view) if option.verb.term.en == "rescue" else []
    return bool(chosen) and all(e.breath and not (e.place or e.bearing("hazard")) for e in chosen)


def prefill(controller: Controller, option: Option) -> str:
    verb, shortcut = option.verb, option.shortcut
    if not verb.params:
        return verb.term.spoken(language())
    first = verb.params[0]
    parts = [words("breathe") if _needs_only_air(controller, option) else verb.term.spoken(language())]
    if shortcut and shortcut.names_who:
        return f"{option.label} "
    if first.term is ACTION.term:
        parts.append(_selected_action(controller))
    elif first is CLOCK_PARAM and len(clocks := controller.view.clocks) == 1:
        parts.append(quote(clocks[0].name))
    elif (
        verb.term is REST.term
        and not controller.selection.marks
        and any(e.player for e in controller.view.cast.values())
    ):
        parts.append(PLAYERS.spoken(language()))  # the hours pass for them all
    elif _takes_who(first) and not (isinstance(first.kind, Either) and shortcut):
        if not controller.who():
            return f"{parts[0]} "
        parts.append(controller.fighters() if verb.term is ATTACK.term else controller.who())
    parts += [shortcut.term.spoken(language())] if shortcut else []
    return " ".join(filter(None, parts)) + " "


def retargeted(controller: Controller, line: str) -> str:
    """The same command for whoever is selected now. One that takes no WHO is left as it is."""
    try:
        command = parse(controller.game.campaign, line, language())
    except Refusal:
        return line
    if "who" not in command.args:
        return line
    who = tuple(each.id for each in controller.selection.targets(controller.view))
    return spelling.spell(Command(command.verb, command.args | {"who": who}), controller.view.context())


def give_trait(controller: Controller, line: str, lacking: Lacking) -> str:
    """The start of a `set` for everyone on the line who lacks the trait."""
    view, values = controller.view, lacking.message.values
    try:
        named = subjects(parser.read(line, view.context()).context)
    except Refusal:  # it was said in a sentence
        named = []
    without = [each for each in named if not find(values["trait"], each.traits)]
    who = view.spell(without) if any(each.name == values["who"] for each in without) else quote(values["who"])
    return f"{words('set')} {who} {quote(term(values['trait']))}="
