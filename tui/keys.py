"""Every key of the board, by the id under which a user may remap it."""

from functools import lru_cache

from rules.language.verb import Key
from rules.model.messages import N_
from rules.model.pack import Pack
from rules.views.commands import EVERY_VERB, verbs_under

TURN = Key("turn", "space", N_("turn"))
UNTIL = Key("until", "w", N_("step until something happens"))
UNDO = Key("undo", "u", N_("undo"))
REDO = Key("redo", "U", N_("redo"))
DOWN = Key("down", "j", N_("down a row"))
UP = Key("up", "k", N_("up a row"))
FIND = Key("find", "/", N_("find by name"))
MARK = Key("mark", "x", N_("mark"))
REMARK = Key("remark", "X", N_("bring back the last marks"))
SHEET = Key("sheet", "enter", N_("sheet"))
SPOTLIGHT = Key("spotlight", "tab", N_("next to act"))
SPOTLIGHT_BACK = Key("spotlight_back", "shift+tab", N_("back to who acted before"))
MOVE_DOWN = Key("move_down", "J", N_("move down the order"))
MOVE_UP = Key("move_up", "K", N_("move up the order"))
FOLD = Key("fold", "g", N_("fold or unfold a group"))
REPEAT = Key("repeat", ".", N_("repeat the last command"))
COMMAND = Key("command", ":", N_("any command"))
OVERVIEW = Key("overview", "N", N_("overview and notes"))
THINGS = Key("things", "$", N_("who carries what"))
LOG = Key("log", "l", N_("log"))
RULES = Key("rules", "R", N_("the game, house rules"))
FORECAST = Key("forecast", "F", N_("forecast"))
SEATS = Key("seats", "P", N_("players' phones"))
RECAP = Key("recap", "L", N_("recap of the night"))
IMPORT = Key("import", "I", N_("import a file"))
OFFER = Key("offer", "y", N_("do what the footer offers"))
REACT = Key("react", "!", N_("use the reaction on offer"))
CUT = Key("cut", "G", N_("go to the rest of the party"))
HELP = Key("help", "?", N_("help"))
SUSPEND = Key("suspend", "ctrl+z", N_("suspend; `fg` comes back"))
QUIT = Key("quit", "q", N_("quit"))

VERB_KEYS = tuple(dict.fromkeys(verb.key for verb in EVERY_VERB if verb.key))
KEYS = (
    *(TURN, UNTIL, UNDO, REDO),
    *VERB_KEYS,
    *(DOWN, UP, FIND, MARK, REMARK, SHEET),
    *(SPOTLIGHT, SPOTLIGHT_BACK, MOVE_DOWN, MOVE_UP, FOLD),
    *(REPEAT, COMMAND, OFFER, REACT, CUT, FORECAST, SEATS, OVERVIEW, THINGS),
    *(LOG, RECAP, IMPORT, RULES, HELP, SUSPEND, QUIT),
)
BY_ID = {key.id: key for key in KEYS}


@lru_cache(maxsize=16)
def keys_of(pack: Pack) -> list[Key]:
    """Return the board's keys that have a use in this game."""
    unused = set(VERB_KEYS) - {verb.key for verb in verbs_under(pack)}
    if not pack.health:
        unused.add(FORECAST)
    if not (pack.health and pack.attack.against):  # it works there too, and the footer then names it
        unused.add(REACT)
    return [key for key in KEYS if key not in unused]


# These mean the same in every mode, so they cannot be remapped.
FIXED_KEYS = {
    "0-9": N_("enter a player's roll early"),
    "↑ ↓ Home End PgUp PgDn": N_("move"),
    "Esc": N_("clear the marks; close"),
    "Ctrl+C": N_("close; quit if nothing is open"),
}
