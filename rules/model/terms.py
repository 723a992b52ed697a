"""Words that a GM may type in either language."""

from collections.abc import Collection, Iterable
from functools import cached_property

from rules.model.text import find, fold


class Term:
    """A word in English and in Spanish, with any other spellings that may be typed for it."""

    def __init__(self, en: str, es: str, *aliases: str) -> None:
        self.en = en
        self.es = es
        self.spellings = (en, es, *aliases)

    @cached_property
    def phrases(self) -> list[tuple[int, str]]:
        """How many words each spelling has, and its folded form; the longest first."""
        return sorted({(len(spelling.split()), fold(spelling)) for spelling in self.spellings}, reverse=True)

    @cached_property
    def _folded(self) -> frozenset[str]:
        """Its spellings, in the form in which words are compared."""
        return frozenset(map(fold, self.spellings))

    def __repr__(self) -> str:
        return f"Term({self.en!r})"

    def spoken(self, language: str) -> str:
        """Return it as it is shown in a language."""
        return self.es if language == "es" else self.en

    def matches(self, word: str) -> bool:
        """Whether a word is one of its spellings, whatever the case and accents."""
        return fold(word) in self._folded

    def starts_with(self, prefix: str) -> bool:
        """Whether any of its spellings begins with a prefix."""
        return any(fold(spelling).startswith(fold(prefix)) for spelling in self.spellings)


FALLS_DOWN = Term(
    *("falls", "cae", "fall", "dies", "die", "goes down", "go down"),
    *("caen", "caiga", "caigan", "muere", "mueren", "muera", "mueran"),
)
XP = Term("xp", "px")
METALS = {"copper": "cp", "silver": "sp", "electrum": "ep", "gold": "gp", "platinum": "pp"}
COIN_OF_METAL = METALS | {"oro": "po", "cobre": "pc"}
TREASURE = Term("treasure", "tesoro", "treasures", "tesoros", "loot", "botín", "hoard")
SMITE = Term("smite", "castigar")
STRENGTH = Term("strength", "fuerza")
DEXTERITY = Term("dexterity", "destreza")
CONSTITUTION = Term("constitution", "constitución")
FORTITUDE = Term("fortitude", "fortaleza")
FIRE = Term("fire", "fuego")
ELECTRICITY = Term("electricity", "electricidad")
FALL = Term("fall", "caída")
SUFFOCATION = Term("suffocation", "ahogo")
BREATH = Term("breath", "aliento", "asfixia")
CONCENTRATING = Term("concentrating", "concentración", "concentration", "concentrado", "concentrada")
ARMOUR = Term("armour", "armadura", "armor", "arm")
ARMOUR_CLASS = Term("ac", "ca")
# Those of the words for hit points that, unlike `hp`, may well be part of a name.
HEALTH = Term("health", "salud", "life", "vida")
HIT_POINTS = Term(
    *("hp", "pv", "pg", "pdv", "pdg", "hit points", "puntos de vida", "puntos de golpe"),
    *HEALTH.spellings,
)
MAX_HP = Term("max_hp", "pv_máx", "max", "maximum", "máximo", "max hp", "maxhp", "pv máx")
FLED = Term("fled", "en fuga")
SURRENDERED = Term("surrendered", "rendición", "rendido", "rendida")

ALL = Term("all", "todos", "todas")
PLAYERS = Term("players", "jugadores", "pjs")
NPCS = Term("npcs", "pnjs")
WINNER = Term("winner", "ganador")
LOSERS = Term("losers", "perdedores")
THEM = Term("them", "ellos", "ellas")
SELF = Term("self", "yo", "sí mismo", "sí misma")  # only in an ability or a weapon
OUT = Term("out", "fuera")
NONE = Term("none", "nada", "ninguno", "ninguna")
YES = Term("true", "sí", "yes", "on")
NO = Term("false", "no", "off")

# These are for whoever reads the line, not for the rules.
HELP, SHOW, QUIT = Term("help", "ayuda", "?"), Term("show", "mostrar"), Term("quit", "salir", "exit", "q")

TRAITS = (STRENGTH, DEXTERITY, FORTITUDE)
DAMAGE_KINDS = (FIRE, ELECTRICITY, FALL)
CROWDS = (ALL, PLAYERS, NPCS, WINNER, LOSERS, THEM)
PARTY = Term("party", "grupo", "pcs", "heroes", "héroes")  # the players, unless it begins someone's name
EVERYONE = Term("everyone", "everybody")
GROUPS = (ALL, PLAYERS, NPCS, THEM, PARTY, EVERYONE)

# Words that may stand around a number, as they do in the log.
POINTS = Term("damage", "daño", "de daño", "dmg", "points", "puntos", *HIT_POINTS.spellings)
OF = Term("from", "por", "of", "de")
TURNS = Term("turns", "turnos", "turn", "turno", "turns:", "turnos:", "turn:", "turno:")
ROUNDS = Term("rounds", "asaltos", "round", "asalto", "rondas", "ronda", "rds", "rd")
DAYS = Term("days", "días", "day", "día")
LASTING = Term("for", "durante", "in", "en")

TO = Term("to", "a", "al")
BY = Term("by", "en")
THEN, ELSE = Term("then", "entonces"), Term("else", "si no", "sino")
DO = Term("do", "hace")
TRAIT = Term("trait", "rasgo")
SAVE = Term("save", "salvación")
SAVING_THROW = Term(*SAVE.spellings, "saving throw")
RESULT, CRITICAL = Term("result", "resultado"), Term("critical", "crítico")  # of a roll, in an amount
AND = Term("and", "y", "&")
DEFINITE_ARTICLE = Term("the", "el", "la", "los", "las")
ORDINALS = (
    Term("first", "primer", "primero"),
    Term("second", "segundo"),
    Term("third", "tercer", "tercero"),
    Term("fourth", "cuarto"),
    Term("fifth", "quinto"),
    Term("sixth", "sexto"),
    Term("seventh", "séptimo"),
    Term("eighth", "octavo"),
    Term("ninth", "noveno"),
)
# They may be left out wherever they fit nothing. Before a number, the first lot would change what it means.
PLACING_WORDS = Term("to", "a", "al", "at", "by", "in", "en", "from", "de", "of", "all", "todos", "todas")
SMALL_WORDS = Term(
    *PLACING_WORDS.spellings,
    *("the", "an", "el", "la", "los", "las", "del", "for", "por", "para", "with", "con", "on", "into"),
    *("vs", "vs.", "versus", "against", "contra", "and", "y", "->", "→", ">", "w/"),
)

EXCEPT = Term("except", "menos", "but", "salvo", "excepto")
# They change what a sentence says, so they are never left out, nor taken for the start of a name.
QUALIFYING_WORDS = Term(
    *EXCEPT.spellings,
    *("no", "not", "never", "nor", "or", "if", "unless", "without", "plus", "minus", "only", "almost"),
    *("nunca", "ni", "o", "u", "pero", "si", "sin", "más", "solo", "casi"),
)
# Nor are these, which are common in sentences.
PROSE_WORDS = Term(
    *("he", "she", "it", "his", "her", "him", "me", "we", "so", "as", "can", "will", "has", "was", "just"),
    *("él", "ella", "su", "sus", "mi", "lo", "que", "ha", "va", "ve", "era", "tras", "dos", "one", "two"),
)

# These are known in any game, whether or not it has rules for them: `Ana prone`, `Ana takes 4 acid`.
EVERYDAY_CONDITIONS = """
asleep bleeding blessed blinded charmed dazed deafened disarmed frightened grappled invisible paralyzed
poisoned prone restrained slowed stunned surrendered unconscious
agarrado agarrada apresado apresada asustado asustada aturdido aturdida cegado cegada derribado derribada
desarmado desarmada dormido dormida envenenado envenenada inconsciente paralizado paralizada
rendición sangrando
dodging hasted inspired raging esquivando acelerado acelerada inspirado inspirada
""".split()  # noqa: SIM905
# Whoever has one of these cannot act, unless the game has a rule of its own for it.
HELPLESS_CONDITIONS = frozenset(
    """
asleep paralysed paralyzed petrified unconscious inconsciente inconscientes
desmayado desmayada dormido dormida dormidos dormidas paralizado paralizada paralizados paralizadas
petrificado petrificada
""".split()  # noqa: SIM905
)
EVERYDAY_KINDS = """
acid bludgeoning cold lightning magic necrotic piercing poison psychic radiant slashing thunder
direct directo falling
ácido contundente cortante frío hielo magia mágico necrótico perforante psíquico radiante rayo trueno veneno
""".split()  # noqa: SIM905

KINDS_JOINER = " + "  # in an event, between the kinds of damage of one hit
COMMAND = Term("command", "orden")
ENCOUNTER = Term("scene", "escena", "encounter", "encuentro")

# The scores that many games share, each with its abbreviation, in the order of a stat block.
SIX_SCORES = {
    STRENGTH: Term("str", "fue"),
    DEXTERITY: Term("dex", "des"),
    CONSTITUTION: Term("con", "con"),
    Term("intelligence", "inteligencia"): Term("int", "int"),
    Term("wisdom", "sabiduría"): Term("wis", "sab"),
    Term("charisma", "carisma"): Term("cha", "car"),
}

# Traits are stored as they were typed, but these are found under any of their spellings.
_SAME_TRAIT = (
    *((*score.spellings, *short.spellings) for score, short in SIX_SCORES.items()),
    (*FORTITUDE.spellings, "fort", "for"),
    ARMOUR_CLASS.spellings,
)
_TRAIT_MEANINGS = {fold(word): spellings[0] for spellings in _SAME_TRAIT for word in spellings}
_GAME_WORDS = {fold(word): term for term in (*TRAITS, *DAMAGE_KINDS) for word in term.spellings}


def canonical(word: str) -> str:
    """Return a trait or a kind of damage as it is stored: the games' own in English, any other as typed."""
    term = _GAME_WORDS.get(fold(word))
    return term.en if term else word


def spoken(word: str, language: str) -> str:
    """Return a stored trait or kind of damage as it is shown."""
    term = SUFFOCATION if word == SUFFOCATION.en else _GAME_WORDS.get(word)
    return term.spoken(language) if term else word


def is_usual_trait(word: str) -> bool:
    """Whether a word is one of the traits that many games share, or its abbreviation."""
    return fold(word) in _TRAIT_MEANINGS


def find_trait(word: str, traits: Collection[str]) -> str | None:
    """Return the spelling in use for a trait. An exact name beats an abbreviation."""
    if spelling := word if word in traits else find(word, traits):
        return spelling
    meaning = _TRAIT_MEANINGS.get(fold(word))
    return next((trait for trait in traits if meaning and _TRAIT_MEANINGS.get(fold(trait)) == meaning), None)


def match(word: str, terms: Iterable[Term]) -> Term | None:
    """Return the first of the terms that a word spells."""
    return next((term for term in terms if term.matches(word)), None)
