"""The keys whose menus hold verbs of several mechanics."""

from rules.language.verb import Key
from rules.model.messages import N_

CHARACTER_KEY = Key("character", "C", N_("change a character"), first="set")
ENCOUNTER_KEY = Key("encounter", "e", N_("scenes"))
HAZARD_KEY = Key("hazard", "z", N_("hazard"))
NOTE_KEY = Key("note", "n", N_("notes and names"))
ROLL_KEY = Key("roll", "t", N_("roll"), first="roll")
