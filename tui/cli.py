"""The `turnkeeper` command: its arguments, and a function for each call.

Each function imports only what it needs, so that the plain calls start quickly.
"""

import argparse
import gc
import gettext
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rules.model import limits
from rules.model.messages import N_, Refusal
from tui.words import catalogue
from tui.words.catalogue import _
from tui.words.phrases import say, tr

CALLS = {
    "demo": N_("open a fresh copy of a bundled campaign, mid-scene"),
    "new": N_("create an empty campaign; never overwrites"),
    "open": N_("open the live screen; the word `open` may be left out"),
    "run": N_("apply commands from standard input, one a line, saving each"),
    "show": N_("print the scene; changes nothing"),
    "forecast": N_("play the scene on in 1,000 futures; changes nothing"),
    "watch": N_("the players' read-only screen"),
    "seats": N_("list the links to the players' page"),
    "import": N_("read notes, stat blocks, a spreadsheet or another campaign"),
    "download": N_("fetch the SRD's monsters, spells and conditions into the library"),
    "notes": N_("print the notes' sections and what they offer; changes nothing"),
    "recap": N_("print what happened, as Markdown"),
    "packs": N_("list the games; print one to start from; check your own"),
}


class _Version(argparse.Action):
    """The `--version` option, which looks the version up only when it is asked for."""

    def __call__(self, parser: argparse.ArgumentParser, *ignored: Any) -> None:
        """Print the installed version, and exit."""
        from importlib.metadata import version

        print(f"turnkeeper {version('turnkeeper')}")
        parser.exit()


def _add_shared_options(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    """Add `--lang` and `--ascii`, which every call takes, and return the parser."""
    parser.add_argument(
        "--lang", choices=catalogue.LANGUAGES, help=_("the language; by default, the locale's")
    )
    parser.add_argument(
        "--ascii", action="store_true", help=_("draw with plain ASCII, for fonts without blocks")
    )
    return parser


def seed(text: str) -> int:
    """Read the value of `--seed`: a whole number that fits in 64 bits."""
    if not -(2**63) <= int(text) < 2**63:
        raise ValueError(text)
    return int(text)


def turns(text: str) -> int:
    """Read the value of `--turns`: how far a forecast looks ahead."""
    if not 1 <= int(text) <= limits.FORECAST_TURNS:
        raise argparse.ArgumentTypeError(tr("give from {low} to {high}.", low=1, high=limits.FORECAST_TURNS))
    return int(text)


def address(text: str) -> tuple[str, int]:
    """Read the value of `--serve` as a host and a port."""
    host, _colon, port = text.rpartition(":")
    if not (host.strip("[]") and port.isdecimal() and len(port) <= 5 and int(port) < 2**16):
        raise argparse.ArgumentTypeError(_("give a host and a port, such as 127.0.0.1:8742."))
    return host.strip("[]"), int(port)


def _add_arguments(name: str, call: argparse.ArgumentParser, *, for_library: bool) -> None:
    """Add the arguments of the call with this name to its parser."""
    _add_shared_options(call)
    if name == "demo":
        call.add_argument(
            "name",
            nargs="?",
            metavar=_("NAME"),
            help=_("inn, tunnel, rooftops, posada, crypt, heist or gate"),
        )
    elif name == "packs":
        call.add_argument("name", nargs="?", metavar=_("NAME"), help=_("a game to print; a file is checked"))
        call.add_argument("--check", metavar=_("NAME"), help=_("a game or a file to check"))
    elif name == "download":
        from campaigns.srd_files import EDITIONS

        call.add_argument("edition", choices=tuple(EDITIONS), help=_("the rules of 2014, or those of 2024"))
    else:
        call.add_argument("file", type=Path, metavar=_("FILE"), help=_("the campaign's TOML file"))
    match name:
        case "new":
            call.add_argument("--seed", type=seed, metavar="N", help=_("fix the program's dice"))
            call.add_argument(
                "--system", metavar=_("NAME"), help=_("the game; `turnkeeper packs` lists them")
            )
        case "open" | "demo":
            call.add_argument(
                "--serve",
                type=address,
                metavar=_("HOST:PORT"),
                help=_("serve the players' page from the start"),
            )
        case "run" | "show" | "seats":
            call.add_argument("--json", action="store_true", help=_("print JSON"))
        case "forecast":
            call.add_argument(
                "--turns", type=turns, default=10, metavar="N", help=_("1 to 100; 10 unless given")
            )
            call.add_argument("--json", action="store_true", help=_("print JSON"))
        case "import":
            call.add_argument(
                "sources",
                type=Path,
                nargs="*" if for_library else "+",
                metavar=_("SOURCE"),
                help=_("the files to read, or a folder of notes to remember"),
            )
            call.add_argument(
                "--library", action="store_true", help=_("keep monsters for every campaign; give no FILE")
            )
            call.add_argument("--templates", action="store_true", help=_("make templates of everyone"))
            call.add_argument(
                "--name",
                default="",
                metavar=_("COLUMN"),
                help=_("the heading or number of the names' column"),
            )
            call.add_argument("--forget", action="store_true", help=_("stop showing these notes"))
        case "notes":
            call.add_argument(
                "path",
                type=Path,
                nargs="?",
                metavar=_("PATH"),
                help=_("a file or a folder; by default, the campaign's notes"),
            )
            call.add_argument("--json", action="store_true", help=_("print JSON"))
        case "recap":
            call.add_argument("--players", action="store_true", help=_("leave out the secrets"))
            call.add_argument("--last", action="store_true", help=_("only the latest session"))
            call.add_argument("--brief", action="store_true", help=_("the story, and not every line"))


def _parser(names: Iterable[str], *, for_library: bool) -> argparse.ArgumentParser:
    """Build the parser of these calls. With `for_library`, `import` may be given just one file."""
    parser = argparse.ArgumentParser(
        prog="turnkeeper",
        description=_(
            "A turn tracker for game masters. Alone, it lists your campaigns; with a FILE, it opens it."
        ),
        epilog=_(
            "Exit status: 0 done, 1 refused, 2 usage. On the live screen, ? lists keys, commands and rules."
        ),
    )
    _add_shared_options(parser).add_argument(
        "--version", action=_Version, nargs=0, help=_("print the version")
    )
    subparsers = parser.add_subparsers(dest="call", title=_("calls"), metavar=_("CALL"))
    for name in names:
        call = subparsers.add_parser(name, help=_(CALLS[name]), description=_(CALLS[name]))
        _add_arguments(name, call, for_library=for_library)
    return parser


def _parse(arguments: list[str]) -> argparse.Namespace:
    """Parse the program's arguments, and set the language.

    The shared options are read first, so that they may stand anywhere and `--help` speaks the language.
    """
    _set_language(catalogue.locale_language())
    shared_parser = _add_shared_options(argparse.ArgumentParser("turnkeeper", add_help=False))
    shared, rest = shared_parser.parse_known_args(arguments)
    if shared.lang:
        _set_language(shared.lang)
    if rest and rest[0] not in CALLS and _opens_a_file(rest):
        rest.insert(0, "open")
    names = rest[:1] if rest and rest[0] in CALLS else CALLS  # building them all would slow every start
    options = _parser(names, for_library="--library" in rest).parse_args(rest)
    options.ascii = shared.ascii
    # A hint on what to type next must keep a language that was asked for.
    options.same_language = f" --lang {shared.lang}" if shared.lang else ""
    if hasattr(options, "file") and options.call != "new" and "--library" not in rest:
        options.file = _campaign_meant(options.file)
    return options


def _campaign_meant(file: Path) -> Path:
    """Return a campaign's path, with `.toml` added if only that names a file."""
    with_ending = Path(f"{file}.toml")
    is_file = os.path.isfile  # unlike `Path.is_file`, it never raises, even for a name that is too long
    return with_ending if is_file(with_ending) and not is_file(file) else file


def _opens_a_file(arguments: list[str]) -> bool:
    """Return whether arguments that name no call stand for `open`."""
    if any(argument.startswith("--serve") for argument in arguments):
        return True
    return not arguments[0].startswith("-") and (len(arguments) == 1 or bool(Path(arguments[0]).suffix))


def _set_language(language: str) -> None:
    """Set the language of the program's messages, and of argparse's."""
    catalogue.use_language(language)
    # argparse words its own messages through gettext's global domain.
    os.environ["LANGUAGE"] = language
    gettext.bindtextdomain(catalogue.DOMAIN, catalogue.LOCALES)
    gettext.textdomain(catalogue.DOMAIN)


def _new(options: argparse.Namespace) -> None:
    """Carry out `turnkeeper new`: create an empty campaign, named after its file."""
    from campaigns import create
    from campaigns.files import new_seed
    from campaigns.packs import under
    from rules import new_campaign
    from rules.model.text import CONTROL

    name = " ".join(CONTROL.sub(" ", options.file.stem)[: limits.NAME_LETTERS].split())
    campaign = new_campaign(name, new_seed() if options.seed is None else options.seed)
    create(options.file, campaign if options.system is None else under(campaign, options.system))
    print(tr("Created {file}. Open it with: turnkeeper {file}", file=options.file) + options.same_language)


def _run(options: argparse.Namespace) -> None:
    """Carry out `turnkeeper run`: play the commands on standard input."""
    from campaigns import Game
    from tui.plain.run import run

    run(Game(options.file, catalogue.language()), as_json=options.json)


def _show(options: argparse.Namespace) -> None:
    """Carry out `turnkeeper show`: print the scene, in sentences or as JSON."""
    from campaigns.files import read
    from rules import report
    from tui.plain.run import print_json
    from tui.plain.show import describe

    document = read(options.file)
    for notice in document.repairs:
        print(say(notice), file=sys.stderr)
    if options.json:
        print_json(report(document.campaign))
    else:
        print(*describe(document.campaign), sep="\n")


def _forecast(options: argparse.Namespace) -> None:
    """Carry out `turnkeeper forecast`: print how the scene is likely to go on."""
    from campaigns.files import load
    from tui.plain.forecast import print_forecast

    print_forecast(load(options.file), options.turns, as_json=options.json)


def _seats(options: argparse.Namespace) -> None:
    """Carry out `turnkeeper seats`: print the links to the players' pages."""
    from tui.plain.seats import print_seats

    print_seats(options.file, as_json=options.json)


def _import(options: argparse.Namespace) -> None:
    """Carry out `turnkeeper import`: read files into a campaign or the library, and print the report."""
    from campaigns import Game
    from campaigns.importing import import_files
    from campaigns.importing.into_library import import_to_library
    from campaigns.notes_files import as_remembered, forget, remember
    from rules.packs.shelf import pack_of
    from tui.words.rounds import use_rounds_of

    if options.library and options.forget:
        raise Refusal("--forget is for a campaign's notes, so leave out --library.")
    if options.library:
        print(
            *map(say, import_to_library([options.file, *options.sources], name_column=options.name)), sep="\n"
        )
        return
    game = Game(options.file, catalogue.language())
    if options.forget:
        shown = {Path(path): path for path in game.campaign.notebooks}  # as the reader names them
        lines = forget(game, *(shown.get(path) or as_remembered(game.path, path) for path in options.sources))
    else:
        files = [source for source in options.sources if not source.is_dir()]
        lines = (
            import_files(game, files, templates=options.templates, name_column=options.name) if files else []
        )
        lines += [line for source in options.sources if source.is_dir() for line in remember(game, source)]
    use_rounds_of(pack_of(game.campaign))
    print(*map(say, lines + game.notices), sep="\n")


def _download(options: argparse.Namespace) -> None:
    """Carry out `turnkeeper download`: fetch an edition of the SRD into the library."""
    from campaigns.srd_files import EDITIONS
    from tui.plain.download import download_edition

    download_edition(EDITIONS[options.edition])


def _notes(options: argparse.Namespace) -> None:
    """Carry out `turnkeeper notes`: print the sections of some notes, and what they offer."""
    from tui.plain.notes import print_notes

    print_notes(options.file, options.path, as_json=options.json)


def _recap(options: argparse.Namespace) -> None:
    """Carry out `turnkeeper recap`: print what happened, as Markdown."""
    from campaigns.recap import read_recap
    from tui.plain.recap import brief_markdown, markdown

    recap = read_recap(options.file, for_players=options.players, last=options.last)
    print(*(brief_markdown if options.brief else markdown)(recap), sep="\n")
    for notice in recap.notices:
        print(say(notice), file=sys.stderr)


def _packs(options: argparse.Namespace) -> None:
    """Carry out `turnkeeper packs`: list the games, print one, or check one."""
    from tui.plain import packs

    if options.check or (options.name and options.name.lower().endswith(".toml")):
        print(*packs.checked(options.check or options.name), sep="\n")
    elif options.name:
        print(packs.printed(options.name))
    else:
        print(*packs.listing(), sep="\n")


def _full_screen(options: argparse.Namespace) -> None:
    """Carry out a call that takes the whole screen: `open`, `demo`, `watch`, or the picker."""
    gc.disable()  # until the screen is up: nearly all that starting allocates is there to stay
    from tui.launch import launch

    launch(options)


def _stand_in_for_closed_streams() -> list[str]:
    """Open the null device for each standard stream that is closed, and return their names.

    Otherwise the next file to be opened would take a closed one's number, and be printed into.
    """
    closed = [name for name in ("stdin", "stdout", "stderr") if getattr(sys, name) is None]
    for name in closed:
        setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115 - it lasts as long as the program
    return closed


def main(arguments: list[str] | None = None) -> int:
    """Carry out the call that the arguments name, and return the exit status."""
    closed = _stand_in_for_closed_streams()
    encoding = None if sys.stdout.isatty() else "utf-8"  # a terminal keeps its locale's
    sys.stdout.reconfigure(encoding=encoding, errors="replace")  # type: ignore[union-attr]
    options = _parse(sys.argv[1:] if arguments is None else arguments)
    plain = {
        "new": _new,
        "run": _run,
        "show": _show,
        "forecast": _forecast,
        "seats": _seats,
        "import": _import,
        "download": _download,
        "notes": _notes,
        "recap": _recap,
        "packs": _packs,
    }
    try:
        if "stdout" in closed and options.call in ("show", "forecast", "notes", "recap", "seats"):
            raise Refusal("Standard output is closed, so there is nowhere to print.")
        if "stdin" in closed and options.call == "run":
            raise Refusal("Standard input is closed, so there are no commands to read.")
        plain.get(options.call, _full_screen)(options)
        sys.stdout.flush()
    except Refusal as refusal:
        print(say(refusal.message), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Files have refusals of their own, so this is the output: a closed pipe, or a full disk.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            print(tr("Cannot print: {cause}.", cause=error.strerror), file=sys.stderr)
        return 1
    return 0
