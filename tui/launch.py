"""Opening the full-screen calls."""

import argparse
import codecs
import locale
import os
import sys
from pathlib import Path

from campaigns import files
from campaigns.game import Game
from rules.model.messages import Refusal
from rules.model.records import replace
from tui.live.core.stack import Mode, Stack
from tui.live.screens.board import Board
from tui.settings import load_settings, settings_path
from tui.words.catalogue import language
from tui.words.phrases import tr

_SWITCH_S = 0.0005  # a frame is written by another thread, which would otherwise wait 5 ms for its turn


def _first_mode(stack: Stack, options: argparse.Namespace) -> Mode:
    """Return the mode that the call opens with: the board, the players' screen or the campaign picker."""
    if options.call == "open" and not os.path.lexists(options.file):
        raise Refusal("{file} is not there. `turnkeeper new {file}` makes it.", file=options.file)
    if options.call == "open":
        return Board(stack, Game(options.file, language()))
    # The usual call starts sooner without these.
    from tui.live.screens.picker import Picker, copy_of_demo
    from tui.live.screens.watch import Watch

    if options.call == "demo":
        name = options.name or ("posada" if language() == "es" else "inn")
        return Board(stack, Game(copy_of_demo(name), language()))
    return Watch(stack, options.file) if options.call else Picker(stack, Path(), files.data_folder())


def _terminal_encoding() -> str:
    """Return the name of the terminal's encoding.

    A UTF-8 locale counts even if it is not installed here, as is common over SSH.
    """
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    return "utf-8" if "utf" in name.lower() else codecs.lookup(locale.getencoding()).name


def launch(options: argparse.Namespace) -> None:
    """Run the full-screen app until the user quits. It is refused if there is no terminal."""
    # Textual draws on standard error.
    has_terminal = sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()
    if not has_terminal or os.environ.get("TERM") == "dumb":
        raise Refusal(
            "The screen needs a terminal (over SSH, `ssh -t`). Without one, use `turnkeeper run FILE`."
        )
    settings = load_settings(settings_path())
    encoding = _terminal_encoding()
    stack = Stack(replace(settings, ascii=settings.ascii or options.ascii or encoding != "utf-8"))
    stack.push(first := _first_mode(stack, options))
    if isinstance(first, Board) and options.serve:
        from tui.web.addresses import listen

        first.serving.start(listen(*options.serve))
    # The kitty protocol is reported to drop letters typed with dead keys. Textual reads this on import.
    os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
    os.environ.setdefault("ESCDELAY", "50")  # so that Esc is reported at Textual's first look, not its second
    from tui.terminal.app import TurnkeeperApp

    sys.setswitchinterval(_SWITCH_S)
    app = TurnkeeperApp(stack, encoding)
    app.run(mouse=False)
    if app.return_code:
        sys.exit(app.return_code)
    if stack.played:
        print(tr("To carry on: turnkeeper {file:quoted}", file=str(stack.played)) + options.same_language)
