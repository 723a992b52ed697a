"""When abilities come back, what they lead the GM to be offered, and their part in saving and on screen."""

from collections.abc import Collection, Container, Iterable, Sequence
from functools import lru_cache, partial
from typing import Any

from rules.dice.purposes import Purpose, PurposeKind
from rules.dice.rolls import Request, Roll
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import BEARER, Expectation, Fact, Urgency
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Offer, Step, Stretch
from rules.engine.stored import StoredCommand
from rules.engine.switching import switchable
from rules.language.verb import Context
from rules.language.who import spell_names
from rules.language.words import quote
from rules.mechanics.abilities import lair
from rules.mechanics.abilities.between import leftovers_of
from rules.mechanics.abilities.boosting import BOOST, PASS
from rules.mechanics.abilities.defining import ABILITY
from rules.mechanics.abilities.describing import in_words, is_partly_played, what_it_does
from rules.mechanics.abilities.showing import spell_report, what_is_left
from rules.mechanics.abilities.using import LEFT, USE
from rules.model import limits, terms
from rules.model.events import EventKind, Remark, Tone
from rules.model.invalid import Invalid
from rules.model.messages import N_, Message, Wording
from rules.model.pack import Moment, Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Encounter
from rules.model.terms import Term
from rules.model.work import Work
from rules.packs.abilities import AbilityState, abilities_of, with_used, words_for, words_of
from rules.packs.conditions import can_act
from rules.packs.requests import plain_check

RECHARGE = PurposeKind("recharge", recurs=True)
_SIDES = 6
_SAVES_THE_DAY = f"{BOOST.term.en} {terms.SELF.en} {PASS.en}"

RECHARGED = EventKind(
    "recharged", N_("{who} rolls {result}: {ability} is ready again."), Tone.NOTICE, stops=True
)
NOT_RECHARGED = EventKind("not-recharged", N_("{who} rolls {result}: {ability} is still spent."))
CAME_BACK = EventKind("abilities-back", N_("{who} has these again: {names:terms}."))
BETWEEN = Remark("between-ready", N_("{who} can act between turns: {names:terms}."), Tone.QUIET)


def _recharging(character: Character) -> dict[str, int]:
    """Return what the die must reach to recharge each of a character's spent abilities, by name."""
    theirs = () if character.dead else character.abilities.items()
    return {name: ability.recharge for name, ability in theirs if ability.recharge and ability.used}


def _recharge_request(scene: Scene, who: str, name: str) -> Request:
    """Return the request for the d6 that may recharge an ability."""
    label = Message("{name}, to recharge", name=name)
    return Request(who, "", "recharge", plain_check(f"1d{_SIDES}", scene.rules), RECHARGE(name), label)


def _give_back(step: Step, character: Character, moments: Container[str], *, recharges: bool = False) -> None:
    """Give back the uses that return at one of these moments, and tell it.

    With `recharges`, abilities that recharge come back too.
    """
    if character.dead or not any(ability.used for ability in character.abilities.values()):
        return
    spent = [ability for ability in abilities_of(step.pack, character).values() if ability.rule.used]
    if names := [
        ability.name for ability in spent if ability.back in moments or (recharges and ability.rule.recharge)
    ]:
        for name in names:
            character = with_used(character, name, 0)
        told = [words_for(step.pack, name)[step.language == "es"] for name in names]
        step.tell(CAME_BACK, who=step.put(character), names=told)


def _give_reactions_back(step: Step, who: Container[str]) -> None:
    """Forget that these characters have used a reaction."""
    if reacted := step.encounter.reacted:
        step.encounter = replace(step.encounter, reacted=tuple(id for id in reacted if id not in who))


def _give_some_back(step: Step, character: Character) -> None:
    """Give back the few uses that a short rest returns of abilities which need a long one, and tell it."""
    if character.dead or not any(ability.used for ability in character.abilities.values()):
        return
    for ability in abilities_of(step.pack, character).values():
        if ability.rule.used and ability.most and ability.feature and ability.feature.short_rest:
            used = max(0, min(ability.rule.used, ability.most) - ability.feature.short_rest)
            character = step.put(with_used(character, ability.name, used))
            words = words_of(step.pack, ability)
            step.tell(LEFT, who=character, ability=words, left=ability.most - used, most=ability.most)


def _chance_to_reach(reach: int) -> Work[float]:
    """Return the chance that a d6 comes to `reach` or more."""
    yield
    return (_SIDES + 1 - reach) / _SIDES


def _fact_of(context: Context, ability: AbilityState, language: str) -> Fact:
    """Return the fact that tells an ability in words, and has its command's source for editing."""
    pack = context.pack
    if (does := in_words(context, ability)) is not None:
        return _fact(pack, ability, tuple(does), (quote(ability.name), ""))  # a command would fix its numbers
    line = StoredCommand.of_ability(ability.rule.do).spoken(context, language)
    edit = quote(words_of(pack, ability)[language == "es"]), *((terms.DO, line) if line else ("",))
    does = what_it_does(context, ability)
    if is_partly_played(pack, ability) and not (ability.most or ability.track):
        does.append(Message("* left to you"))
    return _fact(pack, ability, tuple(does), edit)


@lru_cache(maxsize=2048)
def _fact(pack: Pack, ability: AbilityState, does: tuple[Wording, ...], edit: tuple[Term | str, ...]) -> Fact:
    """Return an ability's line on the sheet. It is on the board while any use of it is spent."""
    words, left = words_of(pack, ability), what_is_left(pack, ability)
    return Fact(
        label=Message("{text:both}", text=words),
        value=Message("{parts:everyone}", parts=[*left, *does]),
        tag=Message("{text:both} {marks}", text=words, marks=left[0]) if ability.rule.used and left else "",
        weight="plain" if ability.is_ready else "faint",
        edit=(ABILITY.term, BEARER, *edit),
    )


class Abilities(Mechanic):
    """The mechanic of abilities: commands with a price, whose uses come back."""

    section = Section.FIGHTS
    verbs = (switchable(USE, "attack", "damage", "save"), ABILITY, BOOST)
    personal = True
    facts_are_secret = True

    def rolls(self, scene: Scene) -> Iterable[Request]:
        """Return a request to recharge each spent ability of those whose turns are about to start."""
        spent = [
            (character.id, name)
            for character in scene.starting()
            if character.abilities
            for name in _recharging(character)
        ]
        return [_recharge_request(scene, who, name) for who, name in spent]

    def rolls_ahead(self, scene: Scene, character: Character) -> Iterable[tuple[Purpose, range]]:
        """Return the purpose of each recharge roll that a character waits on, for every coming turn."""
        return [(RECHARGE(name), range(1, limits.COUNT + 1)) for name in _recharging(character)]

    def act(self, step: Step, rolls: Sequence[Roll]) -> None:
        """Recharge each spent ability whose roll is high enough, and tell how each roll went."""
        for roll in [made for made in rolls if made.request.purpose.kind is RECHARGE]:
            who, name = step.cast[roll.request.who], roll.request.purpose.subject
            if reach := _recharging(who).get(name):
                if is_back := roll.result >= reach:
                    who = step.put(with_used(who, name, 0))
                step.tell(RECHARGED if is_back else NOT_RECHARGED, who=who, result=roll.result, ability=name)

    def on_turn_start(self, step: Step, who: Collection[str]) -> None:
        """Give these characters back their reactions, and the uses that return each turn."""
        _give_reactions_back(step, who)
        if step.dice.has_table:
            lair.before_turns(step, who)
        for character in [step.cast[id] for id in who if step.cast[id].abilities]:
            _give_back(step, character, ("turn",))

    def on_turn_end(self, step: Step, who: Collection[str]) -> None:
        """Offer the others their ready between-turn abilities, when a turn ends at the table."""
        if step.dice.has_table:
            lair.after_turns(step, who)
        if not (step.dice.has_table and any(id in who for id in step.encounter.round.acting)):
            return
        leftovers = []
        for character in [
            character for id, character in step.cast.items() if character.abilities and id not in who
        ]:
            theirs = [
                ability
                for ability in abilities_of(step.pack, character).values()
                if ability.timing == "between"
            ]
            leftovers += leftovers_of(character, theirs)
            names = [ability.name for ability in theirs if ability.is_ready]
            if names and can_act(step.pack, character):
                step.remark(BETWEEN(who=character.name, names=names))
                step.offers.append(
                    Offer("", label=Message("{who} acts", who=character.name), chooser=character.id)
                )
        step.encounter = replace(step.encounter, leftovers=tuple(leftovers))

    def pass_time(self, step: Step, stretch: Stretch) -> None:
        """Give back what returns as turns pass. With so many tries, a recharge is taken as made."""
        step.encounter = replace(step.encounter, leftovers=(), reacted=(), lairs_spent=())
        for character in list(step.cast.values()) if stretch.turns else []:
            _give_back(step, character, ("turn",) if stretch.turns > 1 else (), recharges=True)

    def refresh(self, step: Step, who: Collection[str], moment: Moment) -> None:
        """Give back the uses that return at this moment, counting a long rest as a short one too."""
        for id in who:
            _give_back(step, step.cast[id], ("short", "long") if moment == "long" else (moment,))
            if moment == "short":
                _give_some_back(step, step.cast[id])

    def on_ending(self, step: Step) -> None:
        """Give the party back the uses that return after a scene, without telling it."""
        told = len(step.events)
        for character in [character for character in step.cast.values() if character.party]:
            _give_back(step, character, ("scene",))
        del step.events[told:]  # the log is about to be that of another scene

    def on_removal(self, step: Step, leaving: Collection[str]) -> None:
        """Forget the reactions of those who leave, since a newcomer may get their id."""
        _give_reactions_back(step, leaving)

    def on_copy(self, character: Character) -> Character:
        """Return a copy's sheet with all its uses, and with no handle for others' abilities to name."""
        abilities = {name: replace(ability, used=0) for name, ability in character.abilities.items()}
        return replace(character, abilities=abilities, handle="")

    def offer(self, step: Step) -> None:
        """Offer each ready ability that would make a failed save pass.

        These go before any other offer, since they must come just after the save.
        """
        failed = {roll.request.who: None for roll in (*step.recalled, *step.rolls) if roll.is_failed_save}
        offers = []
        for who in (step.cast[id] for id in failed if id in step.cast):
            for ability in abilities_of(step.pack, who).values():
                if ability.is_ready and ability.rule.do == _SAVES_THE_DAY:
                    words = words_of(step.pack, ability)
                    line = step.context().line(
                        "use", spell_names(step, [who]), quote(words[step.language == "es"])
                    )
                    left = ability.track.left if ability.track else ability.uses
                    label = Message(
                        "{who}: {ability:both} ({left})", who=who.name, ability=words, left=left or "∞"
                    )
                    offers.append(Offer(line, label=label, revises=True))
        step.offers = offers + step.offers

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raise `Invalid` if a character has more abilities than a sheet can hold."""
        for character in context.scene.cast.values():
            if len(character.abilities) > limits.ABILITIES:
                problem = Message("A sheet holds at most {limit} abilities.", limit=limits.ABILITIES)
                raise Invalid(("characters", character.id), problem)

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Return a line for each ability. Those that the game gives everyone are left off the sheet."""
        if not character.abilities:
            return ()
        pack, language = analysis.pack, analysis.language
        theirs = [
            ability
            for ability in abilities_of(pack, character, language).values()
            if ability.name in character.abilities
        ]
        context = analysis.context()
        facts = [_fact_of(context, ability, language) for ability in theirs]
        return [replace(fact, tag="") for fact in facts] if character.dead else facts

    def expects(self, analysis: SceneAnalysis) -> Iterable[Expectation]:
        """Yield a line for each spent ability that may recharge, with its chance."""
        for character in analysis.scene.cast.values():
            for name, reach in _recharging(character).items() if character.abilities else ():
                message = Message(
                    "{who}'s {name} may recharge: {chance:percent}.", who=character.name, name=name
                )
                yield Expectation(Urgency.WARNING, Tone.NOTICE, message, partial(_chance_to_reach, reach))

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        """Return the JSON key for a character's abilities: readiness, command, timing and uses."""
        return {
            "abilities": {
                name: {
                    "ready": ability.is_ready,
                    "do": StoredCommand.of_ability(ability.rule.do).spoken(analysis.context(), "en") or None,
                    "timing": ability.timing,
                    "uses": ability.uses,
                    **({"spell": spell_report(ability.spell)} if ability.spell else {}),
                }
                for name, ability in abilities_of(analysis.pack, character).items()
            }
        }
