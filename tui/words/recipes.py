"""Commands by what they are for. In a line, `{who}` and `{other}` are characters and `{trait}` is a trait."""

from msgspec import Struct

from rules.model.messages import N_
from rules.model.pack import Pack
from rules.model.text import SHORTEST_START, fold

_HAS_VICES = "ability vice"
_LONGEST_ENDING = 4  # as in drown-ing, or antorcha-s


class Recipe(Struct, frozen=True):
    purpose: str
    line: str
    words: str  # that a GM might look for it by, in both languages
    needs: str = ""  # one of a pack's features

    def fits(self, typed: str) -> bool:
        return any(
            (len(typed) >= SHORTEST_START and each.startswith(typed))
            or (typed.startswith(each) and len(typed) - len(each) <= min(_LONGEST_ENDING, len(each) - 2))
            for each in map(fold, self.words.split())
        )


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
        N_("be caught off guard, by the game's rule"),
        N_("condition {who} surprised"),
        "surprise ambush sorpresa sorprender sorprendido emboscada",
        "straight",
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
    Recipe(N_("end their hazards"), N_("rescue {who}"), "extinguish douse rescue apagar salvar", "health"),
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
    ),
    Recipe(
        N_("spell slots that a rest gives back"),
        N_("track {who} slots1 4 back=long"),
        "slots spell mana espacios conjuro hechizo maná",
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
    Recipe(
        N_("engagement: 6 controlled, 4-5 risky, 1-3 desperate"),
        N_("roll 2d6kh1"),
        "engagement fortune contacto fortuna",
        _HAS_VICES,
    ),
    Recipe(
        N_("a group action; then mark the leader's stress"),
        N_("joint players {trait}"),
        "group lead leader grupo liderar líder",
        _HAS_VICES,
    ),
    Recipe(N_("one more die"), N_("roll {who} {trait} +1"), "devil bargain trato diablo pacto", _HAS_VICES),
    Recipe(N_("take stress"), N_("mark {who} stress 1"), "flashback stress retrospectiva estrés", _HAS_VICES),
    Recipe(
        N_("be paid"), N_("regain {who} coin 2"), "payoff coin reward paga monedas recompensa", _HAS_VICES
    ),
    Recipe(
        N_("heal harm in downtime, with a roll a day"),
        N_("extended {who} tinker need=4 daily as=Healing"),
        "recover recovery heal treatment recuperarse curar tratamiento",
        _HAS_VICES,
    ),
    Recipe(N_("indulge a vice"), N_("use {who} vice"), "vice indulge downtime vicio", _HAS_VICES),
    Recipe(N_("take back the last step"), N_("undo"), "mistake oops wrong error equivocado"),
)


def recipes_for(pack: Pack, typed: str) -> list[Recipe]:
    """Those that fit the most of its words come first."""
    words = [fold(each.strip('?¿!¡.,"')) for each in typed.split()]
    fits = {each: sum(map(each.fits, words)) for each in RECIPES if pack.has(each.needs)}
    return sorted((each for each in fits if fits[each]), key=lambda each: -fits[each])
