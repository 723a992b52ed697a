"""Examples of commands, which a GM finds by what they are for. Those of one game are in its pack."""

from msgspec import Struct

from rules.model.messages import N_
from rules.model.pack import ExampleRule
from rules.model.records import replace
from rules.model.state import Campaign
from rules.model.text import SHORTEST_START, fold
from rules.packs.shelf import examples_of, pack_of
from tui.words.catalogue import _
from tui.words.reference import packs_own

_LONGEST_ENDING = 4  # as in drown-ing, or antorcha-s


class Recipe(Struct, frozen=True):
    """An example of a command. In its line, `{who}` and `{other}` are characters and `{trait}` is a trait."""

    purpose: str
    line: str
    words: str  # that a GM might look for it by, in both languages
    needs: str = ""  # one of a pack's features

    def fits(self, typed: str) -> bool:
        """Return whether a folded word begins one of the recipe's words, or is one with a short ending."""
        for word in map(fold, self.words.split()):
            if len(typed) >= SHORTEST_START and word.startswith(typed):
                return True
            if typed.startswith(word) and len(typed) - len(word) <= min(_LONGEST_ENDING, len(word) - 2):
                return True
        return False


RECIPES = (
    Recipe(
        N_("a light that burns down"),
        N_("condition {who} torch for 1 hour"),
        "torch light lantern candle lamp antorcha luz linterna vela farol",
    ),
    Recipe(
        N_("hold their breath"),
        N_("hold {who}"),
        "drown dive swim underwater breath ahogar ahogo bucear nadar sumergir respiración",
        "breath",
    ),
    Recipe(
        N_("lose air with no breath taken"),
        N_("choke {who}"),
        "drown suffocate smoke gas ahogar ahogo asfixia humo",
        "breath",
    ),
    Recipe(
        N_("a place with no air"),
        N_("place Well airless"),
        "drown flood underwater water ahogar inundar agua",
        "breath",
    ),
    Recipe(
        N_("get air again"), N_("breathe {who}"), "air surface aire superficie respirar sale emerge", "breath"
    ),
    Recipe(
        N_("be strangled"), N_("choke {who} by={other}"), "strangle garrotte throttle estrangular", "breath"
    ),
    Recipe(
        N_("give hit points back"),
        N_("heal {who} 5"),
        "heal cure potion bandage curar sanar poción vendar",
        "health",
    ),
    Recipe(
        N_("take damage"),
        N_("damage {who} 5"),
        "damage hurt wound injure daño herir herida",
        "health",
    ),
    Recipe(
        N_("lose the next turn"),
        N_("condition {who} stunned 1 idle"),
        "surprise ambush stun skip sorpresa sorprender sorprendido emboscada aturdir aturdido",
    ),
    Recipe(
        N_("keep someone off the players' screen"),
        N_("set {who} hidden"),
        "hide hidden secret ambush sneak ocultar esconder secreto emboscada",
    ),
    Recipe(N_("show them to the players"), N_("set {who} visible"), "reveal unhide appear revelar aparecer"),
    Recipe(
        N_("be hurt every turn"),
        N_("hazard {who} poison 2"),
        "poison venom acid bleed ongoing veneno ácido sangrar hemorragia",
        "health",
    ),
    Recipe(
        N_("catch fire"), N_("hazard {who} fire 5"), "fire burn flame fuego arder quemar llamas", "health"
    ),
    Recipe(
        N_("set a room on fire"),
        N_("place Hall fire 5"),
        "fire burn room area zone fuego incendio sala zona",
        "health",
    ),
    Recipe(
        N_("end their hazards"),
        N_("rescue {who}"),
        "extinguish douse rescue apagar salvar sale salir saca sacar",
        "health",
    ),
    Recipe(
        N_("a blast that a save halves"),
        N_("damage {who},{other} 4d6 fire save={trait}"),
        "fireball blast area trap explosion bomb bola trampa explosión bomba área",
        "health",
    ),
    Recipe(N_("fall from a height"), N_("fall {who} 10"), "fall pit cliff caída caer foso pozo", "fall"),
    Recipe(
        N_("one roll"),
        N_("roll {who} {trait}"),
        "check test skill save perception stealth prueba chequeo salvación percepción sigilo tirar",
    ),
    Recipe(N_("any dice"), N_("roll 2d6"), "dice die random table fortune dados azar tabla fortuna"),
    Recipe(
        N_("one against another"),
        N_("oppose {who} {trait} {other}"),
        "contest opposed versus grapple shove wrestle enfrentada pulso agarrar empujar presa",
    ),
    Recipe(
        N_("a task of several turns"),
        N_("prolonged {who} {trait} need=6 turns=3"),
        "climb lock lift force task challenge trepar escalar cerradura forzar levantar tarea",
    ),
    Recipe(
        N_("a chase"),
        N_("race {who},{other} {trait} need=3"),
        "chase pursuit race persecución perseguir persigue carrera",
    ),
    Recipe(
        N_("work that takes days"),
        N_("extended {who} {trait} need=6 daily"),
        "project downtime craft research proyecto fabricar investigar",
    ),
    Recipe(
        N_("a bonus to their rolls"),
        N_("condition {who} blessed +1"),
        "bonus buff bless penalty curse bono bendecir bendición penalización maldición",
    ),
    Recipe(
        N_("count things that run out"),
        N_("set {who} arrows=20/20"),
        "arrows ammo ammunition rations gold coins money count flechas munición raciones oro monedas dinero",
        "health",
    ),
    Recipe(
        N_("spell slots that a rest gives back"),
        N_("track {who} slots1 4 back=long"),
        "slots spell mana espacios conjuro hechizo maná",
        "spells",
    ),
    Recipe(
        N_("a spell or a trick, with its price"),
        N_("ability {who} bolt uses=2 do damage them 2d6"),
        "spell magic power ability flask scroll conjuro hechizo magia poder frasco pergamino",
        "health",
    ),
    Recipe(
        N_("a track that fills up"),
        N_("track {who} strain 6 fills"),
        "stress strain corruption estrés tensión corrupción",
    ),
    Recipe(N_("a night's sleep"), N_("rest all long"), "sleep camp night dormir acampar noche descanso"),
    Recipe(N_("let time pass"), N_("wait 10 min"), "time minutes hours search tiempo minutos horas buscar"),
    Recipe(N_("let days pass"), N_("days 3"), "travel journey week downtime viaje viajar semana días"),
    Recipe(
        N_("a reminder that repeats"),
        N_('every 20 min "Check for wandering monsters"'),
        "wandering patrol random remind errantes patrulla recordar aviso",
    ),
    Recipe(
        N_("more foes in a few turns"),
        N_("in 3 add Bandit x2"),
        "reinforcements timer later countdown refuerzos temporizador luego",
    ),
    Recipe(
        N_("a clock that the players see"),
        N_("clock Alarm 6 visible"),
        "alarm countdown progress heat rep wanted alarma progreso cuenta",
    ),
    Recipe(
        N_("put everyone in order of play"),
        N_("initiative all"),
        "initiative combat fight battle order iniciativa combate pelea lucha",
    ),
    Recipe(N_("leave the fight"), N_("flee {who}"), "run retreat surrender morale retirada rendirse moral"),
    Recipe(N_("come back to life"), N_("revive {who}"), "resurrect raise resucitar", "death"),
    Recipe(N_("split the party"), N_("send {who} Roof"), "split separate scout dividir separar explorar"),
    Recipe(N_("prepare another scene"), N_("prepare Cellar"), "scene encounter room escena encuentro sala"),
    Recipe(N_("end this scene"), N_("end"), "scene finish experience loot escena acabar experiencia botín"),
    Recipe(
        N_("a note on a character"),
        N_("note {who} Has the key."),
        "found item inventory loot treasure objeto inventario botín tesoro",
    ),
    Recipe(
        N_("take half damage of one kind"),
        N_("set {who} resist.fire=50%"),
        "resistance resistant immunity vulnerable resistencia resistente inmunidad",
        "health",
    ),
    Recipe(
        N_("one task for several"),
        N_("prolonged players {trait} need=12 turns=3"),
        "together joint teamwork join juntos conjunta unirse todos",
    ),
    Recipe(N_("take back the last step"), N_("undo"), "mistake oops wrong error equivocado"),
)


def _from_pack(example: ExampleRule) -> Recipe:
    """Return a pack's example as a recipe in the display language."""
    return Recipe(packs_own(example.about), packs_own(example.do), example.words)


def all_recipes(campaign: Campaign) -> list[Recipe]:
    """Return the recipes that the campaign's game offers, in the display language."""
    pack, examples = pack_of(campaign), examples_of(campaign)
    return [
        *(_from_pack(example) for example in examples if example.first),
        *(
            replace(recipe, purpose=_(recipe.purpose), line=_(recipe.line))
            for recipe in RECIPES
            if pack.has(recipe.needs)
        ),
        *(_from_pack(example) for example in examples if not example.first),
    ]


def recipes_for(campaign: Campaign, typed: str) -> list[Recipe]:
    """Return the recipes that fit any of the typed words, with those that fit the most first."""
    words = [fold(word.strip('?¿!¡.,"')) for word in typed.split()]
    fits = {recipe: sum(map(recipe.fits, words)) for recipe in all_recipes(campaign)}
    return sorted((recipe for recipe in fits if fits[recipe]), key=lambda recipe: -fits[recipe])
