"""Hit points: blows, falls, healing, death."""

from rules.dice.amounts import Amount, Flat
from rules.events import EventKind, Remark, Tone
from rules.grammar.numbers import Metres, Points
from rules.grammar.params import ANYONE, WHO
from rules.grammar.references import DamageKind
from rules.grammar.verb import Key, Param, Verb
from rules.house_rules import HouseRules
from rules.messages import N_
from rules.scene import Scene
from rules.state import Character
from rules.terms import DAMAGE_KINDS, FALL, OF, POINTS, Term
from rules.text import find

HURT = EventKind(
    "hurt",
    N_("{who} takes {taken}{kind:from}{absorbed:absorbed}: {before} → {hp}{past:past}."),
    veiled=N_("{who} takes damage{kind:from}."),
    brief=N_("{who:label} {before} → {hp}{absorbed:absorbed}"),
    crowd=N_("{who:names} take {taken} each{kind:from}."),
    plays=True,
)
FELL = EventKind(
    "fell",
    N_("{who} falls {metres:decimal} m."),
    public=True,
    brief=N_("{metres:decimal} m × {rate} = {damage} damage"),
)
HEALED = EventKind(
    "healed",
    N_("{who} heals {amount}: {before} → {hp}."),
    veiled=N_("{who} is healed."),
    brief=N_("{who:label} {before} → {hp}"),
)
WHOLE = EventKind("whole", N_("{who} has nothing to heal."), Tone.QUIET)
DOWN = EventKind("down", N_("{who} goes down."), Tone.BAD, public=True, stops=True)
DIED = EventKind("died", N_("{who} dies."), Tone.BAD, public=True, stops=True)
RISEN = EventKind("risen", N_("{who} is up again."), Tone.GOOD, public=True)
REVIVED = EventKind(
    "revived", N_("{who} is up again, with {hp} hp."), Tone.GOOD, veiled=N_("{who} is up again.")
)
BYPASSED = Remark("bypassed", N_("Armour does not stop {kind:term}, as it is a kind of damage: {who:names}."))


def _meets_armour(rules: HouseRules, kind: str) -> bool:
    return not kind or (kind == FALL.en and rules.fall_armour)


def absorbed(rules: HouseRules, character: Character, amount: int, kind: str) -> int:
    resisted = character.resist.get(find(kind, character.resist) or "", 0) if character.resist else 0
    return min(amount, resisted + (character.armour if _meets_armour(rules, kind) else 0))


def dies_at_zero(rules: HouseRules, character: Character) -> bool:
    return rules.zero_hp == "dead" or (rules.zero_hp == "npcs" and not character.player)


def hurt(scene: Scene, character: Character, amount: int, kind: str = "") -> None:
    before = scene.cast[character.id]
    if before.dead:
        return
    stopped = absorbed(scene.rules, before, amount, kind)
    taken = amount - stopped
    after = scene.put(before, hp=max(0, before.hp - taken))
    past = max(0, taken - before.hp)
    scene.tell(
        HURT, who=after, taken=taken, kind=kind, absorbed=stopped, before=before.hp, hp=after.hp, past=past
    )
    if taken:
        note_hp_change(scene, before, after)


def note_hp_change(scene: Scene, before: Character, after: Character) -> None:
    if after.dead:
        return
    if not after.hp and dies_at_zero(scene.rules, after):
        die(scene, after)
    elif before.up != after.up:
        scene.tell(RISEN if after.up else DOWN, who=after)


def die(scene: Scene, character: Character, how: EventKind = DIED) -> None:
    scene.tell(how, who=scene.put(character, dead=True))


def damage(scene: Scene, who: list[Character], amount: Amount, kind: str = "") -> None:
    total = scene.total(amount)
    for character in who:
        hurt(scene, character, total, kind)
    if not _meets_armour(scene.rules, kind) and (armoured := [each.name for each in who if each.armour]):
        scene.remark(BYPASSED(kind=kind, who=armoured))


def heal(scene: Scene, who: list[Character], amount: Amount) -> None:
    if all(each.hp == each.max_hp for each in who):
        amount = Flat(0)
    total = scene.total(amount)
    for before in who:
        after = scene.put(before, hp=min(before.max_hp, before.hp + total))
        if after.hp > before.hp:
            scene.tell(HEALED, who=after, amount=after.hp - before.hp, before=before.hp, hp=after.hp)
            note_hp_change(scene, before, after)
        elif after.hp == after.max_hp:
            scene.tell(WHOLE, who=after)


def fall(scene: Scene, who: list[Character], metres: str) -> None:
    whole, _, decimals = metres.partition(".")
    rate = scene.rules.fall_per_metre
    total = int(whole + decimals) * rate // 10 ** len(decimals)
    for character in who:
        scene.tell(FELL, who=character, metres=metres, rate=rate, damage=total)
        hurt(scene, character, total, FALL.en)


def kill(scene: Scene, who: list[Character]) -> None:
    for character in who:
        die(scene, character)


def revive(scene: Scene, who: list[Character], hp: Amount | None = None) -> None:
    for before in who:
        if not before.up:
            points = max(1, min(before.max_hp, scene.total(hp) if hp else before.hp))
            scene.tell(REVIVED, who=scene.put(before, dead=False, hp=points), hp=points)


CHARACTER_KEY = Key("character", "C", N_("change a character"))
_AMOUNT = Param(Term("amount", "cantidad"), Points(), N_("how much: 8, or 2d6+1"), required=True, unit=POINTS)
_KIND = Param(
    Term("kind", "tipo"), DamageKind(*DAMAGE_KINDS), N_("a kind, to ignore armour"), lead=OF, unit=POINTS
)
_METRES = Term("metres", "metros", "metre", "metro", "meters", "meter", "m")

VERBS = (
    Verb(
        Term("damage", "daño", "dañar"),
        N_("Deal damage. Armour absorbs it unless it is of a kind."),
        (WHO, _AMOUNT, _KIND),
        damage,
        Key("damage", "d", N_("damage")),
    ),
    Verb(
        Term("heal", "curar"), N_("Give hit points back."), (WHO, _AMOUNT), heal, Key("heal", "h", N_("heal"))
    ),
    Verb(
        Term("fall", "caer", "caída"),
        N_("Fall from a height."),
        (WHO, Param(_METRES, Metres(), N_("how many metres"), required=True, unit=_METRES)),
        fall,
        Key("fall", "f", N_("fall")),
    ),
    Verb(Term("kill", "matar"), N_("Kill outright."), (WHO,), kill, CHARACTER_KEY),
    Verb(
        Term("revive", "revivir"),
        N_("Bring back the dead or the down."),
        (ANYONE, Param(Term("hp", "pv"), Points(), N_("hit points to come back with"), unit=POINTS)),
        revive,
        CHARACTER_KEY,
    ),
)
