"""Hit points: blows, falls, healing, death."""

from collections.abc import Iterable
from typing import Any

from rules.dice.amounts import Amount, Flat
from rules.engine.facts import Omen, Urgency, omen_about
from rules.engine.mechanic import Mechanic, Section
from rules.engine.outlook import Outlook
from rules.engine.step import Harm, Step
from rules.language.numbers import Metres, Points
from rules.language.params import ANYONE, WHO
from rules.language.references import DamageKind
from rules.language.verb import Key, Param, Verb
from rules.model.events import EventKind, Remark, Tone
from rules.model.house_rules import HouseRules
from rules.model.messages import N_
from rules.model.records import replace
from rules.model.state import Character
from rules.model.terms import DAMAGE_KINDS, FALL, OF, POINTS, Term
from rules.model.text import find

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
    restates=True,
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


def hurt(step: Step, character: Character, amount: int, kind: str = "") -> None:
    before = step.cast[character.id]
    if before.dead:
        return
    stopped = absorbed(step.rules, before, amount, kind)
    taken = amount - stopped
    after = step.put(replace(before, hp=max(0, before.hp - taken)))
    past = max(0, taken - before.hp)
    step.tell(
        HURT, who=after, taken=taken, kind=kind, absorbed=stopped, before=before.hp, hp=after.hp, past=past
    )
    if taken:
        note_hp_change(step, before, after)


def note_hp_change(step: Step, before: Character, after: Character) -> None:
    if after.dead:
        return
    if not after.hp and dies_at_zero(step.rules, after):
        die(step, after)
    elif before.up != after.up:
        step.tell(RISEN if after.up else DOWN, who=after)
    if after.hp > before.hp:
        step.rulebook.on_healing(step, after.id)


def die(step: Step, character: Character, how: EventKind = DIED) -> None:
    step.tell(how, who=step.put(replace(step.cast[character.id], dead=True)))


def damage(step: Step, who: list[Character], amount: Amount, kind: str = "") -> None:
    total = step.total(amount)
    for character in who:
        hurt(step, character, total, kind)
    if not _meets_armour(step.rules, kind) and (armoured := [each.name for each in who if each.armour]):
        step.remark(BYPASSED(kind=kind, who=armoured))


def heal(step: Step, who: list[Character], amount: Amount) -> None:
    if all(each.hp == each.max_hp for each in who):
        amount = Flat(0)
    total = step.total(amount)
    for before in who:
        after = step.put(replace(before, hp=min(before.max_hp, before.hp + total)))
        if after.hp > before.hp:
            step.tell(HEALED, who=after, amount=after.hp - before.hp, before=before.hp, hp=after.hp)
            note_hp_change(step, before, after)
        elif after.hp == after.max_hp:
            step.tell(WHOLE, who=after)


def fall(step: Step, who: list[Character], metres: str) -> None:
    whole, _, decimals = metres.partition(".")
    rate = step.rules.fall_per_metre
    total = int(whole + decimals) * rate // 10 ** len(decimals)
    for character in who:
        step.tell(FELL, who=character, metres=metres, rate=rate, damage=total)
        hurt(step, character, total, FALL.en)


def kill(step: Step, who: list[Character]) -> None:
    for character in who:
        die(step, character)


def revive(step: Step, who: list[Character], hp: Amount | None = None) -> None:
    for before in who:
        if not before.up:
            points = max(1, min(before.max_hp, step.total(hp) if hp else before.hp))
            step.tell(REVIVED, who=step.put(replace(before, dead=False, hp=points)), hp=points)
            step.rulebook.on_healing(step, before.id)


def strongest(harms: Iterable[Harm], turns_ahead: int = 1) -> dict[str, int]:
    """Damage by kind on a coming turn, before resistance. Of two of a kind, the stronger counts."""
    by_kind: dict[str, int] = {}
    for harm in harms:
        if harm.turns is None or harm.turns >= turns_ahead:
            spelling = (by_kind and find(harm.kind, by_kind)) or harm.kind
            by_kind[spelling] = max(harm.damage, by_kind.get(spelling, 0))
    return by_kind


def loss(outlook: Outlook, character: Character, turns_ahead: int = 1) -> int:
    """What their harms will take from them on a coming turn."""
    rules, by_kind = outlook.scene.rules, strongest(outlook.harms.get(character.id, ()), turns_ahead)
    return sum([each - absorbed(rules, character, each, kind) for kind, each in by_kind.items()])


def down_in(outlook: Outlook, character: Character) -> int | None:
    """The turns until their harms bring them down, if they ever will."""
    if not character.up or not (harms := outlook.harms.get(character.id)):
        return None
    hp, passed = character.hp, 0
    # The loss is the same each turn until one of the harms ends.
    for end in (*sorted({each.turns for each in harms if each.turns}), None):
        each_turn = loss(outlook, character, passed + 1)
        if each_turn and (end is None or each_turn * (end - passed) >= hp):
            return passed - (-hp // each_turn)
        if end:
            hp, passed = hp - each_turn * (end - passed), end
    return None


def losses(outlook: Outlook) -> dict[str, int]:
    """By id, for those whom the coming turn will hurt."""
    cast = outlook.scene.cast
    return {id: points for id in outlook.harms if (points := loss(outlook, cast[id]))}


def doomed(outlook: Outlook) -> set[str]:
    """Those whom the coming turn's harm will kill."""
    scene = outlook.scene
    lose_all = (scene.cast[id] for id, points in outlook.once(losses).items() if points >= scene.cast[id].hp)
    return {each.id for each in lose_all if dies_at_zero(scene.rules, each)}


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
    Verb(Term("kill", "matar"), N_("Kill outright."), (WHO,), kill, CHARACTER_KEY, "im"),
    Verb(
        Term("revive", "revivir"),
        N_("Bring back the dead or the down."),
        (ANYONE, Param(Term("hp", "pv"), Points(), N_("hit points to come back with"), unit=POINTS)),
        revive,
        CHARACTER_KEY,
        "er",
    ),
)


class Damage(Mechanic):
    section = Section.HARM
    verbs = VERBS

    def hurt(self, step: Step) -> None:
        for character in [each for each in step.cast.values() if not each.dead]:
            for kind, points in strongest(step.rulebook.harms(step, character)).items():
                # Someone who lies in a fire has nothing more to lose, and need not fill the log.
                if step.cast[character.id].hp or dies_at_zero(step.rules, character):
                    hurt(step, character, points, kind)

    def on_copy(self, character: Character) -> Character:
        return replace(character, hp=character.max_hp, dead=False)

    def expects(self, outlook: Outlook) -> Iterable[Omen]:
        dying, cast = outlook.once(doomed), outlook.scene.cast
        hurt_by = [(cast[id], points) for id, points in outlook.once(losses).items()]
        dead = [each.name for each, _ in hurt_by if each.id in dying]
        down = [each.name for each, points in hurt_by if 0 < each.hp <= points and each.id not in dying]
        standing = [each.name for each, points in hurt_by if points < each.hp]
        yield from omen_about(dead, Urgency.DEATH, Tone.BAD, N_("Dies: {who:names}."))
        yield from omen_about(down, Urgency.GOING_DOWN, Tone.BAD, N_("Goes down: {who:names}."))
        yield from omen_about(standing, Urgency.ROUTINE, Tone.QUIET, N_("Takes damage: {who:names}."))

    def report_character(self, outlook: Outlook, character: Character) -> dict[str, Any]:
        return {
            "hp": character.hp,
            "max_hp": character.max_hp,
            "status": character.status,
            "armour": character.armour,
            "down_in": down_in(outlook, character),
        }
