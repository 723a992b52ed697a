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
