"""How large things may be. Past these, a command or a file is refused."""

CHARACTERS = 2000
COPIES = 500
DICE = 100
SIDES = 100
EXPLOSIONS = 20  # of one die
AMOUNT_LETTERS = 200
BRACKETS = 10  # one inside another
COUNT = 999  # a trait, a need, a number of turns
POINTS = 999_999  # hit points or damage
NAME_LETTERS = 80
NOTE_LETTERS = 2000
LINE_LETTERS = 200_000  # room for every character's name in one list
FILE_BYTES = 16 * 1024 * 1024
TIMERS = 200
UNTIL_TURNS = 100
ACTIONS_AT_ONCE = 2
CLOCKS = 100  # in an encounter
SEGMENTS = 24  # of a clock
PACK_BYTES = 64 * 1024
PACK_ENTRIES = 100  # in any one table or list of a pack
PACK_PARTS = 12  # rolls, options or effects; and the degrees, counters or ends of one
PACK_FORMULAS = 600
OUTCOMES = 1000  # from the lowest to the highest of dice whose odds are worked out
CONTEST_STATES = 10_000  # the sides' needs, multiplied
FORETOLD_POINTS = 10_000  # hit points whose loss to rolled damage is worked out
FORETOLD_STEPS = 10_000  # ways in which one character's turns can go, for the odds of an effect
