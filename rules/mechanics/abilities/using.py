"""`use`: paying for an ability, and running its command."""

from rules.engine.step import Scratch, Step
from rules.engine.stored import Bindings, StoredCommand
from rules.language.params import ANYONE, option
from rules.language.traits import TraitName
from rules.language.verb import Command, Key, Param, Verb
from rules.mechanics.abilities import reacting
from rules.mechanics.abilities.between import left_before_their_turn, pay_from_what_was_left, price_of
from rules.mechanics.abilities.boosting import BOOST
from rules.mechanics.abilities.words import HeldAbility, Targets
from rules.mechanics.core.rolling import check_up
from rules.mechanics.core.statuses.lifecycle import gain_own
from rules.mechanics.core.statuses.sources import drop_concentration
from rules.mechanics.core.tracks.changing import InUse, check_enough, those_with, use_up
from rules.mechanics.core.tracks.holders import Holder
from rules.mechanics.core.tracks.moving import check_can_pay, pay
from rules.model import limits, terms
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_, Incomplete, Refusal, TooDeep
from rules.model.records import replace
from rules.model.state import Character
from rules.model.terms import CONCENTRATING, Term
from rules.packs.abilities import AbilityState, ability_called, with_used, words_for
from rules.packs.conditions import can_act

USED = EventKind(
    "ability-used", N_("{who} uses {ability:both}."), public=True, plays=True, brief="{ability:both}"
)
LEFT = EventKind("ability-left", N_("{who}, {ability:both}: {left} of {most} left."), brief=N_("{left} left"))
FOR_NOTHING = Remark(
    "ability-wasted", N_("{ability:both} is paid for, but changes nothing. `undo` takes it back.")
)
TEXT = EventKind("ability-text", "{text}", Tone.NOTICE)


class Uses(Scratch):
    """How many abilities the step has used, which is limited so that a chain of them must end."""

    count: int = 0


def _ready_ability(step: Step, user: Character, name: str) -> AbilityState:
    """Return the user's ability of that name, or refuse if they lack it or cannot pay for it now."""
    if not (ability := ability_called(step.pack, user, name, step.language)):
        raise Refusal("{who} has no ability called {name}.", who=user.name, name=name)
    if (user.id, ability.name) in step.scratch(InUse).abilities:
        raise TooDeep("{name} would use itself, and never end.", name=ability.name)
    if (left := left_before_their_turn(step, user, ability)) is not None and left < price_of(ability):
        raise Refusal(
            "{ability:both} comes before {who}'s own turn, when only {left} was left to pay for it.",
            ability=words_for(step.pack, ability.name),
            who=user.name,
            left=left,
        )
    if ability.uses == 0:
        raise Refusal(
            "{who} has no use of {ability:both} left. "
            "`ability {who:quoted} {name:quoted} left=1` gives one back.",
            who=user.name,
            ability=words_for(step.pack, ability.name),
            name=ability.counted_on,
        )
    if ability.track and ability.track.is_a_thing:
        check_can_pay(step, [(Holder(user.id), ability.track.name, ability.cost)])
    elif ability.rule.source and ability.counted_on == ability.name:
        check_enough(step, *those_with(step, [user], ability.rule.source)[0], ability.cost)
    return ability


def _pay(step: Step, user: Character, ability: AbilityState) -> None:
    """Tell that an ability is used, and take its price from its uses or its track."""
    words = words_for(step.pack, ability.name)
    step.tell(USED, who=user, ability=words)
    if left_before_their_turn(step, user, ability) is not None:
        pay_from_what_was_left(step, user, ability)
        return
    if ability.most and ability.uses:
        user = step.put(with_used(user, ability.counted_on, ability.most - ability.uses + 1))
        if ability.most > 1:
            step.tell(LEFT, who=user, ability=words, left=ability.uses - 1, most=ability.most)
    if ability.track and ability.track.is_a_thing:
        pay(step, Holder(user.id), ability.track.name, ability.cost)
    elif ability.track:
        use_up(step, user, ability.track, ability.cost)


def _concentrate_anew(step: Step, user: Character) -> None:
    """End whatever the user was concentrating on, and have them concentrate again."""
    drop_concentration(step, user)
    own = (
        CONCENTRATING.en if CONCENTRATING.en in step.pack.conditions else CONCENTRATING.spoken(step.language)
    )
    gain_own(step, step.cast[user.id], own)


def _run(step: Step, ability: AbilityState, bindings: Bindings) -> None:
    """Run an ability's command, and note meanwhile that it is in use, so that it cannot use itself."""
    in_use = step.scratch(InUse)
    outer = in_use.abilities
    in_use.abilities = (*outer, (bindings.user, ability.name))
    try:
        StoredCommand.of_ability(ability.rule.do).run(step, bindings)
    finally:
        in_use.abilities = outer


def _check_fit(
    step: Step, user: Character, ability: AbilityState, command: Command | None, *, has_targets: bool
) -> None:
    """Refuse an ability if its user cannot act, or if it lacks targets or has some that it cannot take."""
    if reacting.needs_to_act(step, ability, command) and not can_act(step.pack, user):
        check_up([user])
        raise Refusal("A condition keeps them from acting: {who:names}. `clear` ends it.", who=[user.name])
    words = words_for(step.pack, ability.name)
    if command and command.takes_targets and not has_targets:
        raise Incomplete("Say whom {ability:both} is for.", ability=words)
    if command and has_targets and not command.takes_targets:
        raise Refusal("{ability:both} takes no targets: its command has no `them`.", ability=words)


def carry_out(
    step: Step, user: Character, ability: AbilityState, targets: list[str], trait: str = ""
) -> None:
    """Pay for an ability and run its command. The caller has checked that it is ready."""
    rule, the_games = ability.rule, step.pack.abilities.get(step.pack.english(ability.name))
    trait = trait or (the_games.trait if the_games else "")
    command = StoredCommand.of_ability(rule.do).read(step.context(), trait) if rule.do else None
    bindings = Bindings(targets, user.id, trait)
    if not targets and reacting.goes_back(step, user, ability, command):
        return
    _check_fit(step, user, ability, command, has_targets=bool(targets))
    if command and command.verb is BOOST:  # it goes back a step, which would take back the payment
        _run(step, ability, bindings)
        _pay(step, step.cast[user.id], _ready_ability(step, step.cast[user.id], ability.name))
        reacting.note_use(step, user, ability, command)
        return
    _pay(step, user, ability)
    reacting.note_use(step, user, ability, command)
    if rule.concentration:
        _concentrate_anew(step, step.cast[user.id])
    if command:
        told = len(step.events)
        _run(step, ability, bindings)
        is_wasted = len(step.events) == told and not reacting.rules_on_a_blow(command)
        if is_wasted and step.dice.has_table and (ability.most or ability.track):
            step.remark(FOR_NOTHING(ability=words_for(step.pack, ability.name)))
    if rule.text:
        step.tell(TEXT, text=rule.text)


def use(
    step: Step, who: list[Character], name: str, targets: list[Character] | None = None, trait: str = ""
) -> None:
    """Run `use`: have each user pay for an ability and carry it out on the targets who are left."""
    uses = step.scratch(Uses)
    uses.count += len(who)
    if uses.count > limits.USES_IN_A_STEP:
        raise TooDeep("One step can use {limit} abilities at most.", limit=limits.USES_IN_A_STEP)
    users = reacting.able_to_use(step, who, name)
    for id in [character.id for character in users]:
        if not (user := step.cast.get(id)) or (user.dead and not users[0].dead):
            continue
        ability = _ready_ability(step, user, name)
        if trait and not StoredCommand.of_ability(ability.rule.do).takes_a_trait(step.context()):
            raise Refusal("{ability:both} takes no trait.", ability=words_for(step.pack, ability.name))
        standing = [
            target.id for target in targets or () if target.id in step.cast and not step.cast[target.id].dead
        ]
        if standing or not targets:
            carry_out(step, user, ability, standing, trait)


TARGETS = Param(
    Term("targets", "objetivos"), Targets(), N_("whom"), lead=Term("on", "a", "at", "contra", "en")
)
USE = Verb(
    Term("use", "usar"),
    N_("Use an ability, and pay its price."),
    (
        ANYONE,
        Param(
            Term("ability", "habilidad"), HeldAbility(), N_("which ability"), required=True, keyword="name"
        ),
        TARGETS,
        replace(
            option(terms.TRAIT, TraitName(), N_("the trait that it rolls"), bare=True),
            offer=lambda context: [
                context.pack.spoken(trait, context.language) for trait in context.pack.traits.derived
            ],
        ),
    ),
    use,
    Key("use", "Q", N_("use an ability")),
    opens=True,
)
