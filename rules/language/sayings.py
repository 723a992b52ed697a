"""Other words for the verbs, which only the live screen takes. Scripts keep to the whole verbs."""

from rules.language.kinds import main_kind
from rules.language.verb import Context, Verb
from rules.language.who import Who
from rules.language.words import Words
from rules.model.text import SHORTEST_START, find, fold

# By the verb's English word. They may also follow their subject, as in `Ana takes 5`.
SAYINGS = {
    "add": "añade agrega spawn new nuevo nueva crear",
    "attack": "attacks atk ataca atacan",
    "breathe": "breathes respira",
    "clear": "remove cure quitar quita limpia",
    "condition": "status",
    "damage": "dmg hit hurt deal takes take took loses lose suffers "
    "daña herir hiere recibe reciben pierde pierden sufre sufren",
    "explode": "explodes explota",
    "fail": "fails failed falla",
    "fall": "falls fell cae caen",
    "flee": "flees fled huye huyen",
    "heal": "heals healed regains recovers restore cura sana sanar recupera recuperan",
    "hold": "aguanta",
    "initiative": "init ini",
    "kill": "dead dies die died killed slain mata muere mueren muerto muerta muertos muertas",
    "mark": "marks marca",
    "move": "moves enters goes mueve entra entran va",
    "regain": "regains recovers recupera recuperan",
    "remind": "reminder recuérdame recuerda recordatorio",
    "remove": "rm delete quita eliminar elimina borrar",
    "rename": "renombra",
    "rest": "rests descansa descansan sleep sleeps dormir duermen",
    "revive": "rez resurrect resucitar resucita",
    "roll": "rolls check tiran",
    "send": "envía manda",
    "set": "change pon cambia",
    "spend": "spends gasta gastan",
    "succeed": "succeeds succeeded logra",
    "temp": "thp",
    "tick": "advance avanza",
    "use": "uses usa usan cast casts lanza lanzan",
    "wait": "espera esperan pasan",
}

# In any game, these need no verb: `Ana prone`.
EVERYDAY_CONDITIONS = [
    "asleep",
    "bleeding",
    "blessed",
    "blinded",
    "charmed",
    "dazed",
    "deafened",
    "disarmed",
    "frightened",
    "grappled",
    "invisible",
    "paralyzed",
    "poisoned",
    "prone",
    "restrained",
    "slowed",
    "stunned",
    "unconscious",
    "agarrado",
    "agarrada",
    "apresado",
    "apresada",
    "asustado",
    "asustada",
    "aturdido",
    "aturdida",
    "cegado",
    "cegada",
    "derribado",
    "derribada",
    "desarmado",
    "desarmada",
    "dormido",
    "dormida",
    "envenenado",
    "envenenada",
    "inconsciente",
    "paralizado",
    "paralizada",
    "sangrando",
]


def verbs_said_by(word: str, context: Context) -> list[Verb]:
    """Its own verb first, if it is one."""
    own = [each for each in context.verbs if each.term.matches(word)]
    said = (each for each in context.verbs if find(word, SAYINGS.get(each.term.en, "").split()))
    return [*own, *(each for each in said if each not in own)]


def verbs_begun_by(word: str, context: Context) -> list[Verb]:
    """In the GM's language, or else in the other. Somebody's name begins none: `ana` is not `añadir`."""
    if not word or Who().surely_starts(Words(word), context):
        return []
    begun = [each for each in context.verbs if each.term.starts_with(word) and not _is_rash(word, each)]
    return [
        each for each in begun if fold(each.term.spoken(context.language)).startswith(fold(word))
    ] or begun


def _is_rash(start: str, verb: Verb) -> bool:
    """A verb that takes any text would make a command of any sentence."""
    return len(start) < SHORTEST_START and any(each.kind.free_text for each in verb.params[:1])


def lists_in(verb: Verb) -> int:
    """How many lists of names it takes by position."""
    return sum(isinstance(main_kind(each.kind), Who) and each.bare for each in verb.params)
