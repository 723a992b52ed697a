"""How a key's command line begins: the verb, and whoever or whatever is selected."""

from rules.language import parser, spelling
from rules.language.kinds import Either, main_kind
from rules.language.params import ACTION, CLOCK_PARAM
from rules.language.references import subjects
from rules.language.verb import Command, Param
from rules.language.who import Who, starts_with_and
from rules.language.words import Words, quote
from rules.model.messages import Lacking, Refusal, unclear
from rules.model.terms import PLAYERS
from rules.model.text import find
from rules.play import parse
from rules.views.commands import ATTACK, REST, WhoOrTemplate
from tui.drawing.view import View
from tui.live.core.controller import Controller
from tui.live.core.verb_menu import MenuOption
from tui.words.catalogue import language
from tui.words.commands import words
from tui.words.phrases import say, typed_term


def _takes_who(param: Param) -> bool:
    """Return whether a parameter names characters."""
    return isinstance(main_kind(param.kind), Who | WhoOrTemplate)


def _selected_action(controller: Controller) -> str:
    """Return the quoted name of the action that the selection is working on, if there is just one."""
    view = controller.view
    tasks = [task for character in controller.selection.targets(view) for task in view.tasks(character.id)]
    theirs = {task.label for task in tasks if not task.daily} or {task.label for task in tasks}
    return quote(say(theirs.pop())) if len(theirs) == 1 else ""


def _needs_only_air(controller: Controller, option: MenuOption) -> bool:
    """Return whether `rescue` was chosen for characters whose only trouble is that they have no air.

    The line is then `breathe`, since `rescue` ends only hazards and leaves places.
    """
    chosen = controller.selection.targets(controller.view) if option.verb.term.en == "rescue" else []
    return bool(chosen) and all(
        character.breath and not (character.place or character.bearing("hazard")) for character in chosen
    )


def prefill(controller: Controller, option: MenuOption) -> str:
    """Return the start of the line for a menu's option: its verb, and whoever or whatever is selected."""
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
        and any(character.player for character in controller.view.cast.values())
    ):
        parts.append(PLAYERS.spoken(language()))  # the hours pass for them all
    elif _takes_who(first) and not (isinstance(first.kind, Either) and shortcut):
        if not controller.who():
            return f"{parts[0]} "
        parts.append(controller.fighters() if verb.term is ATTACK.term else controller.who())
    parts += [shortcut.term.spoken(language())] if shortcut else []
    return " ".join(filter(None, parts)) + " "


def check_no_names_run_on(view: View, begun: str, line: str, command: Command) -> None:
    """Refuse a line whose typed names join those that it was `begun` with, though no comma or `and` says so.

    The GM may have overlooked those, so it is offered both without them and with them.
    """
    verb, _space, names = begun.partition(" ")
    typed, everyone = line.removeprefix(begun), command.args.get("who") or ()
    if not names.endswith(" ") or typed == line or len(everyone) < 2 or starts_with_and(Words(typed)):
        return
    try:
        alone = view.understand(f"{verb} {typed}").reading.command()
    except Refusal:
        return
    if set() < set(alone.args.get("who") or ()) < set(everyone):
        raise unclear(spelling.spell(alone, view.context()), spelling.spell(command, view.context()))


def retargeted(controller: Controller, line: str) -> str:
    """Return the same command for whoever is selected now. One that takes no WHO is left as it is."""
    try:
        command = parse(controller.game.campaign, line, language())
    except Refusal:
        return line
    if "who" not in command.args:
        return line
    who = tuple(character.id for character in controller.selection.targets(controller.view))
    return spelling.spell(Command(command.verb, command.args | {"who": who}), controller.view.context())


def give_trait(controller: Controller, line: str, lacking: Lacking) -> str:
    """Return the start of a `set` that gives a trait to everyone on a refused line who lacks it."""
    view, values = controller.view, lacking.message.values
    try:
        named = subjects(parser.read(line, view.context()).context)
    except Refusal:  # it was said in a sentence
        named = []
    without = [character for character in named if not find(values["trait"], character.traits)]
    who = (
        view.spell(without)
        if any(character.name == values["who"] for character in without)
        else values.get("listed") or quote(values["who"])
    )
    return f"{words('set')} {who} {quote(typed_term(values['trait']))}="
