"""The mechanic for hit points: the verbs that damage, heal, kill and revive, and the harm of each turn."""

from collections.abc import Iterable
from typing import Any

from rules.dice.amounts import Amount, Flat
from rules.dice.purposes import PurposeKind
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import BEARER, Audience, Expectation, Fact, table_if_player
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import DamageTaken, Step, Stretch
from rules.engine.switching import switchable
from rules.language.kinds import Choice, Either
from rules.language.numbers import Points, Shift
from rules.language.params import ANYONE, ELSE, WHO, option, with_save
from rules.language.references import kinds_of
from rules.language.saves import HALVES_IT, with_said_save
from rules.language.verb import Key, Param, Verb, needing
from rules.mechanics.core.damage import attrition
from rules.mechanics.core.damage.arguments import (
    CRITICAL,
    LEAVE_ONE,
    MORE,
    BlowAmount,
    HarmOrHealing,
    KindOfBlow,
    TempPoints,
)
from rules.mechanics.core.damage.attrition import in_force
from rules.mechanics.core.damage.dealing import damage
from rules.mechanics.core.damage.own_dice import own_total
from rules.mechanics.core.damage.regeneration import note_damage, regenerate
from rules.mechanics.core.damage.wounds import (
    HARM,
    RISEN,
    die,
    fate_at_zero,
    hurt,
    restore,
    set_temp,
)
from rules.mechanics.core.menus import CHARACTER_KEY
from rules.mechanics.core.saving import Weathered
from rules.model.events import EventKind, Tone
from rules.model.invalid import Invalid
from rules.model.messages import N_, Message
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.terms import BY, HIT_POINTS, NONE, OF, POINTS, Term
from rules.model.work import finish
from rules.packs.shelf import pack_of

HEALING = PurposeKind("healing")

WHOLE = EventKind("whole", N_("{who} has nothing to heal."), Tone.QUIET)
REVIVED = EventKind(
    "revived", N_("{who} is up again, with {hp} hp."), Tone.GOOD, without_numbers=N_("{who} is up again.")
)
KEEPS_TEMP = EventKind("keeps-temp", N_("{who} keeps {points} temporary hit points: they never add up."))


def heal(step: Step, who: list[Character], amount: Amount | Term) -> None:
    """Run `heal`: give hit points back, or all of them for `full`. Dice are rolled once for everyone."""
    if isinstance(amount, Term) or all(character.hp == character.full_hp for character in who):
        amount = Flat(max(character.full_hp - character.hp for character in who))
    total = own_total(step, amount, HEALING(), "healing").result or 0
    for character in who:
        if character.hp == character.full_hp:
            step.tell(WHOLE, who=character)
        else:
            restore(step, character, total)


def temp(step: Step, who: list[Character], amount: Amount | Shift | Term) -> None:
    """Run `temp`: give, change or take away temporary hit points.

    A plain amount counts only if it is more than they have.
    """
    is_offer = isinstance(amount, Amount)  # which counts only if it is more than they have
    offered = step.total(amount, HEALING()) if isinstance(amount, Amount) else 0
    for character in who:
        points = step.new_value(amount, character.temp_hp) if isinstance(amount, Shift) else offered
        if is_offer and character.temp_hp and character.temp_hp >= points:
            step.tell(KEEPS_TEMP, who=character, points=character.temp_hp)
        elif points != character.temp_hp:
            set_temp(step, character, points)


def kill(step: Step, who: list[Character]) -> None:
    """Run `kill`: make these characters die, whatever their hit points."""
    for character in who:
        die(step, character)


def revive(step: Step, who: list[Character], hp: Amount | None = None) -> None:
    """Run `revive`: bring the dead or the down back up, with at least 1 hit point."""
    for before in who:
        if not before.up:
            points = max(1, min(before.full_hp, step.total(hp, HEALING(before.id)) if hp else before.hp))
            after = step.put(replace(before, dead=False, hp=points))
            if step.pack.health:
                step.tell(REVIVED, who=after, hp=points)
            else:
                step.tell(RISEN, who=after)
            step.rulebook.on_rising(step, before)
            step.rulebook.on_healing(step, before.id)


def _with_the_packs_save(verb: Verb, pack: Pack) -> Verb:
    """Return the `damage` verb with the pack's save, and with no word of armour if the pack has none."""
    own = len(verb.params)
    save, *options = with_said_save(with_save(verb, pack, exact=True), HALVES_IT).params[own:]
    verb = replace(
        verb,
        params=(
            *verb.params,
            replace(save, ask=N_("a trait whose roll halves it")),
            *options,
            _SAVED,
            replace(ELSE, only_with="save"),
        ),
    )
    if pack.has("armour"):
        return verb
    params = tuple(
        replace(param, ask=N_("a kind of damage")) if param is _KIND else param for param in verb.params
    )
    return replace(verb, help=N_("Deal damage, of a kind or of none."), params=params)


TEMP = Term("temp", "temporales")
_AMOUNT = Param(
    Term("amount", "cantidad"), Points(), N_("how much: 8, or 2d6+1"), required=True, lead=BY, unit=POINTS
)
_SAVED = replace(
    option(Term("saved", "salvado"), Choice(Term("half", "mitad"), NONE), N_("what those who save take")),
    exact=True,
    needs_equals=True,
)
_FULL = Term("full", "todo", "fully", "max", "completo")
_KIND = Param(
    Term("kind", "tipo"), KindOfBlow(kinds_of), N_("a kind, to ignore armour"), lead=OF, unit=POINTS
)

VERBS = (
    switchable(
        Verb(
            Term("damage", "daño", "dañar"),
            N_("Deal damage. Armour absorbs it unless it is of a kind."),
            (
                WHO,
                replace(_AMOUNT, kind=BlowAmount()),
                _KIND,
                MORE,
                CRITICAL,
                replace(LEAVE_ONE, keyword="leaves_one"),
            ),
            damage,
            Key("damage", "d", N_("damage")),
            adapt_to_pack=_with_the_packs_save,
        ),
        "damage",
        "save",
    ),
    Verb(
        Term("heal", "curar"),
        N_("Give hit points back."),
        (WHO, replace(_AMOUNT, kind=Either(HarmOrHealing(), _FULL))),
        heal,
        Key("heal", "h", N_("heal")),
    ),
    Verb(
        TEMP,
        N_("Give temporary hit points, which are lost first. The higher stays."),
        (WHO, replace(_AMOUNT, kind=Either(TempPoints(Points()), NONE))),
        temp,
        Key("temp", "H", N_("temporary hit points")),
    ),
)
_OF_LIFE_AND_DEATH = (
    Verb(Term("kill", "matar"), N_("Kill outright."), (WHO,), kill, CHARACTER_KEY, "im"),
    Verb(
        Term("revive", "revivir"),
        N_("Bring back the dead or the down."),
        (
            ANYONE,
            Param(HIT_POINTS, Points(), N_("hit points to come back with"), unit=POINTS, needs="health"),
        ),
        revive,
        CHARACTER_KEY,
        "er",
    ),
)


class Damage(Mechanic):
    """The rules for hit points: their verbs, each turn's regeneration and harm, and what is shown."""

    section = Section.HARM
    verbs = (*needing("health", VERBS), *needing("death", _OF_LIFE_AND_DEATH))
    personal = True

    def hurt(self, step: Step) -> None:
        """Regenerate those whose turns start, then deal them each harm that is in force."""
        pack = step.pack
        for character in step.starting():
            if character.dead:
                continue
            if character.regen:
                regenerate(step, character)
            for harm in in_force(pack, step.rulebook.harms(step, step.cast[character.id])):
                now = step.cast[character.id]
                # Someone who just lies in a fire has nothing more to lose, and need not fill the log.
                if not now.dead and (now.hp or now.temp_hp or fate_at_zero(step, now) != "down"):
                    points = harm.damage
                    if harm.dice:
                        points = step.total(harm.dice, HARM(harm.kind), announce=False, who=now.id)
                    if harm.saved and (now.id, harm.name) in step.scratch(Weathered).hazards:
                        points = harm.after_saving(points)
                    hurt(step, now, points, harm.kind)

    def pass_time(self, step: Step, stretch: Stretch) -> None:
        """Regenerate, for all the turns that pass, those whom nothing is harming and who have air."""
        if not stretch.turns:
            return
        for character in step.starting():
            if (
                character.regen
                and not character.dead
                and not step.rulebook.harms(step, character)
                and not character.breath
            ):
                regenerate(step, character)
                if stretch.turns > 1 and not step.cast[character.id].dead:
                    restore(step, step.cast[character.id], character.regen * (stretch.turns - 1))

    def on_damage(self, step: Step, before: Character, taken: DamageTaken) -> None:
        """Stop the next regeneration of someone who took a kind of damage that stops it."""
        if before.stopped_by:
            note_damage(step, step.cast[before.id], taken)

    def on_death(self, character: Character) -> Character:
        """Return a dead character without temporary hit points or a stop to their regeneration."""
        return replace(character, temp_hp=0, regen_stopped=False)

    def on_copy(self, character: Character) -> Character:
        """Return a sheet alive and at full hit points, with none that are temporary."""
        return replace(character, hp=character.max_hp, temp_hp=0, dead=False, regen_stopped=False)

    def check_playable(self, scene: Scene) -> None:
        """Raise `Invalid` if someone is down in a game without hit points, or dead in one without death."""
        if (pack := pack_of(scene.campaign)).health:
            return
        for character in scene.cast.values():
            if not (character.up or (character.dead and pack.has("death"))):
                problem = Message("{who} is not up, and this game has no hit points.", who=character.name)
                raise Invalid(("characters", character.id), problem)

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Yield the facts for temporary hit points, stopped regeneration, and death without hit points."""
        if character.dead and not analysis.pack.health:  # so there is no column to say it
            dead = Message("{status:status}", status=character.status)
            yield Fact(label=dead, tag=dead, audience=Audience.TABLE, at_table=dead, weight="faint")
        if character.regen_stopped:
            stopped = Message("no regeneration")
            yield Fact(label=Message("next turn"), value=stopped, tag=stopped, weight="warning")
        if points := character.temp_hp:
            tag = Message("+{points} temp", points=points)
            label = Message("temporary hp")
            yield Fact(
                label=label,
                value=str(points),
                tag=tag,
                audience=table_if_player(character),
                at_table=tag,
                weight="info",
                edit=(TEMP, BEARER, ""),
            )

    def expects(self, analysis: SceneAnalysis) -> Iterable[Expectation]:
        """Return the lines on whom the coming turn's harm will kill, bring down or hurt."""
        return attrition.expectations(analysis)

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        """Return the JSON keys for a character's hit points, armour and likely turns until they are down."""
        return {
            "hp": character.hp,
            "max_hp": character.full_hp,
            "temp_hp": character.temp_hp,
            "status": character.status,
            "armour": character.armour,
            "down_in": finish(attrition.likely_down_in(analysis, character)),
        }
