"""`use`: paying for an ability, and running its command."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rules.engine.casting import Casting
from rules.engine.in_use import InUse
from rules.engine.step import Scratch, Step
from rules.engine.stored import Bindings, StoredCommand
from rules.language.kinds import Flag
from rules.language.numbers import Number
from rules.language.params import ANYONE, BONUS, CALLED, OPTIONS, STRAIGHT, flag, option, options_of
from rules.language.results import Results
from rules.language.spelling import spell
from rules.language.switches import switch_for
from rules.language.verb import Command, Key, Param, Verb
from rules.language.words import Words
from rules.mechanics.abilities import casting, lingering, reacting
from rules.mechanics.abilities.between import left_before_their_turn, pay_from_what_was_left, price_of
from rules.mechanics.abilities.boosting import BOOST
from rules.mechanics.abilities.pools import POOL_AMOUNT, with_points
from rules.mechanics.abilities.words import HeldAbility, Targets, TraitOfAbility
from rules.mechanics.core.damage.mechanic import WHOLE
from rules.mechanics.core.rolling import check_up
from rules.mechanics.core.statuses.levels import offer_to_lower
from rules.mechanics.core.statuses.lifecycle import gain_own
from rules.mechanics.core.statuses.sources import drop_concentration
from rules.mechanics.core.tracks.changing import check_enough, those_with, use_up
from rules.mechanics.core.tracks.holders import Holder
from rules.mechanics.core.tracks.moving import check_can_pay, pay
from rules.model import limits, terms
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_, Incomplete, Refusal, TooDeep
from rules.model.pack import Pack, Text, both
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.state import Character
from rules.model.terms import CONCENTRATING, Term
from rules.model.text import has_word
from rules.packs.abilities import AbilityState, usable_called, with_used, words_of
from rules.packs.conditions import borne_as, can_act
from rules.packs.sheet import lacking
from rules.packs.spells import HIGHEST_LEVEL

USED = EventKind(
    "ability-used", N_("{who} uses {ability:both}."), public=True, plays=True, brief="{ability:both}"
)
DONE = EventKind(
    "ability-done", "{who} {text:both}.", public=True, plays=True, brief=USED.brief, also=("ability",)
)
DONE_FOR = EventKind("ability-done-for", N_("{who} {text:both} for {others:names}."), public=True, plays=True)
LEFT = EventKind("ability-left", N_("{who}, {ability:both}: {left} of {most} left."), brief=N_("{left} left"))
FOR_NOTHING = Remark(
    "ability-wasted", N_("{ability:both} is paid for, but changes nothing. `undo` takes it back.")
)
AIMED = EventKind("ability-aimed", N_("It is used on {who:names}."))
ONLY_COUNTED = Remark("ability-only-counted", N_("Only its use is kept. Its effect is yours to play."))
TEXT = EventKind("ability-text", "{text}", Tone.NOTICE)


class Uses(Scratch):
    """How many abilities the step has used, which is limited so that a chain of them must end."""

    count: int = 0


def _ability_of(
    step: Step, user: Character, name: str, level: int | None = None, *, is_free: bool = False
) -> AbilityState:
    """Return the user's ability or the game's spell of that name, or refuse if there is none."""
    if not (ability := usable_called(step.pack, user, name, step.language, level=level, is_free=is_free)):
        raise Refusal("{who} has no ability called {name}.", who=user.name, name=name)
    return ability


def _ready_ability(step: Step, user: Character, name: str) -> AbilityState:
    """Return the user's ability of that name, or refuse if they lack it or cannot pay for it now."""
    return _checked_ready(step, user, _ability_of(step, user, name))


def _checked_ready(step: Step, user: Character, ability: AbilityState) -> AbilityState:
    """Return an ability, or refuse if its user cannot pay for it now."""
    if (user.id, ability.name) in step.scratch(InUse).abilities:
        raise TooDeep("{name} would use itself, and never end.", name=ability.name)
    if (left := left_before_their_turn(step, user, ability)) is not None and left < price_of(ability):
        raise Refusal(
            "{ability:both} comes before {who}'s own turn, when only {left} was left to pay for it.",
            ability=words_of(step.pack, ability),
            who=user.name,
            left=left,
        )
    if ability.feature and ability.feature.lacks:
        raise lacking(user, ability.feature.lacks)
    if ability.uses == 0:
        raise Refusal(
            "{who} has no use of {ability:both} left. "
            "`ability {who:quoted} {name:quoted} left=1` gives one back.",
            who=user.name,
            ability=words_of(step.pack, ability),
            name=ability.counted_on,
        )
    if ability.track and ability.track.is_a_thing:
        check_can_pay(step, [(Holder(user.id), ability.track.name, ability.cost)])
    elif ability.rule.source and ability.counted_on == ability.name:
        check_enough(step, *those_with(step, [user], ability.rule.source)[0], ability.cost)
    return ability


def _pay(
    step: Step, user: Character, ability: AbilityState, count: int = 1, others: Sequence[str] = ()
) -> None:
    """Tell that an ability is used, for some `others` if so, and take its price from its uses or track."""
    words = words_of(step.pack, ability)
    the_games = step.pack.abilities.get(words[0])
    if the_games and the_games.told and others:
        step.tell(DONE_FOR, who=user, text=both(the_games.told), others=[step.cast[id] for id in others])
    elif the_games and the_games.told:
        step.tell(DONE, who=user, ability=words, text=both(the_games.told))
    else:
        step.tell(USED, who=user, ability=words)
    if left_before_their_turn(step, user, ability) is not None:
        pay_from_what_was_left(step, user, ability)
        return
    if ability.most and ability.uses:
        user = step.put(with_used(user, ability.counted_on, ability.most - ability.uses + count))
        if ability.most > 1:
            step.tell(LEFT, who=user, ability=words, left=ability.uses - count, most=ability.most)
    if ability.track and ability.track.is_a_thing:
        pay(step, Holder(user.id), ability.track.name, ability.cost * count)
    elif ability.track:
        use_up(step, user, ability.track, ability.cost * count)


def _concentrate_anew(step: Step, user: Character, lasts: str) -> None:
    """End whatever the user was concentrating on, and have them concentrate for as long as `lasts`."""
    drop_concentration(step, user)
    own = (
        CONCENTRATING.en if CONCENTRATING.en in step.pack.conditions else CONCENTRATING.spoken(step.language)
    )
    if lasts:
        line = f'condition {terms.SELF.en} "{step.pack.spoken(own, step.language)}" for {lasts}'
        StoredCommand.of_ability(line).run(step, Bindings(user=user.id))
    else:
        gain_own(step, step.cast[user.id], own)


def _run(step: Step, ability: AbilityState, bindings: Bindings, aim: casting.Aim = casting.PLAIN_AIM) -> None:
    """Run an ability's command, and note meanwhile that it is in use, so that it cannot use itself."""
    in_use = step.scratch(InUse)
    running = step.scratch(Casting)
    outer, outer_spell = in_use.abilities, running.spell
    running.spell = ability.spell.name if ability.spell else ""
    in_use.abilities = (*outer, (bindings.user, ability.name))
    in_use.total = aim.total
    in_use.called = aim.called[0] if aim.called and not ability.spell else None
    try:
        if ability.spell:
            casting.play(step, ability, ability.spell, bindings, aim)
        else:
            StoredCommand.of_ability(ability.rule.do).run(step, bindings)
    finally:
        in_use.abilities, running.spell = outer, outer_spell
        in_use.total = in_use.called = None


def _check_fit(
    step: Step, user: Character, ability: AbilityState, command: Command | None, *, has_targets: bool
) -> None:
    """Refuse an ability if its user cannot act, or if it lacks targets or has some that it cannot take."""
    if reacting.needs_to_act(ability, command) and not can_act(step.pack, user):
        check_up([user])
        raise Refusal("A condition keeps them from acting: {who:names}. `clear` ends it.", who=[user.name])
    words = words_of(step.pack, ability)
    lingers = ability.spell and ability.spell.rule.lingers
    if command and command.takes_targets and not (has_targets or lingers):
        the_games = step.pack.abilities.get(step.pack.english(ability.name))
        if the_games and the_games.whom:
            raise Incomplete("{text:both}", text=both(the_games.whom))
        raise Incomplete("Say whom {ability:both} is for.", ability=words)
    # Sleep, say, only rolls its dice, and leaves its targets to the GM.
    is_aimed_by_hand = ability.spell and command and not ability.spell.is_whole and "who" not in command.args
    if command and has_targets and not (command.takes_targets or is_aimed_by_hand):
        raise Refusal("{ability:both} takes no targets: its command has no `them`.", ability=words)


def _check_not_in_force(step: Step, user: Character, ability: AbilityState) -> None:
    """Refuse one of the game's abilities that would spend a use on a condition that its user has already."""
    words = Words(ability.rule.do).ahead(3) if ability.feature and ability.most else []
    if len(words) < 3 or [word.text for word in words[:2]] != ["condition", terms.SELF.en]:
        return
    for status in borne_as(step.pack, user, words[2].text):
        raise Refusal(
            "{who} has {condition:term} already. To start it anew, `clear` it first.",
            who=user.name,
            condition=status.name,
        )


def _is_a(creature: str, character: Character) -> bool:
    """Return whether a character is up, and the head of their stat block gives this type of creature."""
    return character.up and any(has_word(line.replace(",", " "), creature) for line in character.text[:2])


def _check_has_a_target(step: Step, caster: Character, ability: AbilityState, args: dict[str, Any]) -> None:
    """Refuse a spell that names nobody, and offer to cast it on its caster or on the creatures it is for."""
    creature = ability.spell.rule.creature if ability.spell and not args["targets"] else ""
    fitting = tuple(id for id, other in step.cast.items() if creature and _is_a(creature, other))
    # A weapon that lasts is often cast with nobody in mind, but its first blow is part of the casting.
    if ability.spell and ability.spell.hit and ability.spell.rule.lasts and not args["targets"]:
        foes = (
            other for other in step.cast.values() if other.is_on_players_side != caster.is_on_players_side
        )
        fitting = tuple(foe.id for foe in foes if foe.up and not foe.hidden)[:1]
    if fitting:
        raise Incomplete(
            "Say whom {ability:both} is for, as in {lines:commands}.",
            ability=words_of(step.pack, ability),
            lines=[_line_of(step, args | {"targets": fitting})],
        )
    if ability.spell and ability.spell.rule.willing and not args["targets"]:
        on_themselves = args | {"who": (caster.id,), "targets": (caster.id,)}
        raise Incomplete(
            "Say whom {ability:both} is for. For the caster, write {lines:commands}.",
            ability=words_of(step.pack, ability),
            lines=[_line_of(step, on_themselves)],
        )


def _can_be_given(ability: AbilityState) -> bool:
    """Whether an ability uses up a thing to heal its user, who may give that to another, as a potion."""
    return bool(ability.track and ability.track.is_a_thing and ability.rule.do.startswith("heal self "))


def carry_out(
    step: Step,
    user: Character,
    ability: AbilityState,
    targets: list[str],
    trait: str = "",
    aim: casting.Aim = casting.PLAIN_AIM,
    amount: int = 0,
) -> None:
    """Pay for an ability and run its command. The caller has checked that it is ready.

    `amount` is how much of a pool is spent.
    """
    rule, the_games = ability.rule, step.pack.abilities.get(step.pack.english(ability.name))
    trait = trait or (the_games.trait if the_games else "")
    command = StoredCommand.of_ability(rule.do).read(step.context(), trait) if rule.do else None
    bindings = Bindings(targets, user.id, trait)
    if not targets and reacting.goes_back(step, user, ability, command):
        return
    was_dead, user = user.dead, step.cast[user.id]  # they may have been spared, by a level already
    if len(targets) == 1 and the_games and _can_be_given(ability):
        bindings, targets = Bindings([], targets[0], trait), []
    _check_fit(step, user, ability, command, has_targets=bool(targets))
    if ability.spell:
        casting.check_targets(step, ability, ability.spell, targets)
        casting.check_numbers(step, user, ability.spell)
    casting.warn(step, ability)
    lingering.tell_how_to_add(step, user, ability)
    if command and command.verb is BOOST:  # it goes back a step, which would take back the payment
        _run(step, ability, bindings)
        _pay(step, step.cast[user.id], _ready_ability(step, step.cast[user.id], ability.name))
        reacting.note_use(step, user, ability, command)
        return
    if command and command.verb.term is terms.SMITE:  # likewise
        _run(step, ability, bindings)
        _pay(step, step.cast[user.id], ability)
        casting.tell_caveats(step, ability)
        return
    _check_not_in_force(step, user, ability)
    ability = with_points(step, user, ability, amount)
    is_told_with_targets = the_games and the_games.told and not command
    _pay(step, user, ability, amount or 1, targets if is_told_with_targets else ())
    reacting.note_use(step, user, ability, command)
    if rule.concentration:
        _concentrate_anew(step, step.cast[user.id], ability.spell.lasts if ability.spell else "")
        lingering.note_on_concentration(step, step.cast[user.id], ability)
    if command or ability.spell:
        told = len(step.events)
        _run(step, ability, bindings, aim)
        is_waiting = ability.spell and ability.spell.rule.lingers
        is_idle = all(event.code == WHOLE.code for event in step.events[told:])
        is_wasted = is_idle and not (is_waiting or reacting.rules_on_a_blow(command))
        if is_wasted and step.dice.has_table and (ability.most or ability.track):
            step.remark(FOR_NOTHING(ability=words_of(step.pack, ability)))
    may_be_imported = not (command or ability.spell) and step.pack.has("spells")
    if text := rule.text or (may_be_imported and casting.text_of(step, ability.name)):
        step.tell(TEXT, text=text)
    has_only_text = may_be_imported or (the_games and the_games.text and not command)
    if targets and has_only_text and not is_told_with_targets:
        step.tell(AIMED, who=[step.cast[id] for id in targets])
    if may_be_imported and not (text or step.scratch(InUse).abilities):
        step.remark(ONLY_COUNTED())
    if the_games and the_games.lowers and not was_dead and user.id in step.cast:
        offer_to_lower(step, step.cast[user.id], the_games.lowers)
    casting.tell_caveats(step, ability)


def _is_a_roll(command: Text) -> bool:
    """Whether an ability's command begins with a roll, whose result its line may then give."""
    return both(command)[0].startswith("roll ")


def _checked_aim(step: Step, ability: AbilityState, aim: casting.Aim) -> casting.Aim:
    """Return what a line says of an ability's dice, or refuse what it has no roll for."""
    if aim.called and not step.pack.has("spells"):
        if len(aim.called) > 1 or not _is_a_roll(ability.rule.do):
            raise Refusal("Only an ability that is a roll takes a result, and only one.")
        return aim
    aim = casting.with_total(step, ability, aim)
    if replace(aim, total=None) != casting.PLAIN_AIM and not (ability.spell and ability.spell.hit):
        raise Refusal(
            "{ability:both} is not a spell that rolls to hit.", ability=words_of(step.pack, ability)
        )
    return aim


def _reach_again(
    step: Step,
    caster: Character,
    ability: AbilityState,
    targets: list[Character],
    level: int | None,
    aim: casting.Aim,
) -> None:
    """Have a lingering spell reach some targets. Nothing is paid, and its time goes on running."""
    level = lingering.level_kept_up(step, caster, ability) or level
    ability = _ability_of(step, caster, ability.name, level)
    assert ability.spell
    words = words_of(step.pack, ability)
    if not targets:
        raise Incomplete("Say whom {ability:both} is for.", ability=words)
    casting.check_numbers(step, caster, ability.spell)
    step.tell(lingering.REACHES, who=caster, ability=words)
    casting.warn(step, ability)
    later = replace(ability, spell=replace(ability.spell, lines=ability.spell.later))
    _run(step, later, Bindings(_reached(step, ability, targets), caster.id), _checked_aim(step, later, aim))


def _line_at(step: Step, args: dict[str, Any], level: int | None) -> str:
    """Return the line of a `use` with these arguments, from a slot of another level or else from none."""
    return _line_of(step, args | {"level": level, "free": level is None})


def _line_of(step: Step, args: dict[str, Any]) -> str:
    """Return the line of a `use` with these arguments."""
    given = {key: value for key, value in args.items() if value is not None and value is not False}
    return spell(Command(USE.under(step.pack), given), step.context())


def _ready_spell(
    step: Step, caster: Character, ability: AbilityState, args: dict[str, Any], numbers: dict[str, int]
) -> AbilityState:
    """Keep the caster's `numbers`, and return a spell as a line's `args` have it cast, or refuse it."""
    level = args["level"]
    caster = casting.keep_numbers(step, caster, ability.name, numbers)
    ability = _ability_of(step, caster, ability.name, level, is_free=args["free"])
    assert ability.spell
    if level is not None:
        casting.check_level(step, ability, ability.spell, level)
    _check_has_a_target(step, caster, ability, args | numbers)
    if not args["free"]:
        casting.warn_if_not_theirs(step, caster, ability)
    if args["targets"]:  # without them, the line is not finished, and that is said first
        casting.check_numbers(step, caster, ability.spell)
    casting.check_slot(step, caster, ability, partial(_line_at, step, args | numbers))
    return ability


def _reached(step: Step, ability: AbilityState, targets: list[Character]) -> list[str]:
    """Return the ids of the targets who are alive by now, or dead for a spell that raises the dead.

    It refuses if none of them was so when they were named.
    """
    wants_dead = bool(ability.spell and ability.spell.raises_the_dead)
    if not (fitting := [target.id for target in targets if target.dead == wants_dead]):
        if wants_dead:
            raise Refusal("{ability:both} is only for the dead.", ability=words_of(step.pack, ability))
        raise Refusal("Dead: {who:names}. `revive` brings them back.", who=[dead.name for dead in targets])
    return [id for id in fitting if id in step.cast and step.cast[id].dead == wants_dead]


def use(
    step: Step,
    who: list[Character],
    name: str,
    targets: list[Character] | None = None,
    trait: str = "",
    amount: int = 0,
    level: int | None = None,
    free: bool = False,
    again: bool = False,
    options: dict[str, int] | None = None,
    bonus: int = 0,
    called: tuple[TableResult, ...] = (),
    **numbers: int,
) -> None:
    """Run `use`: have each user pay for an ability and carry it out on the targets who are left.

    All that follows `amount` is for a spell. `numbers` are its caster's DC, attack bonus and modifier.
    """
    aim = casting.Aim(options or {}, bonus, called)
    if called and len(who) > 1:
        names = [user.name for user in who]
        raise Refusal("Results on the line are for one attacker. Pick {names:any}.", names=names)
    args = {
        "who": tuple(user.id for user in who),
        "name": name,
        "targets": tuple(target.id for target in targets) if targets else None,
        "level": level,
        "free": free,
        "bonus": bonus or None,
        "called": called or None,
        **{OPTIONS + key: bool(value) for key, value in aim.options.items()},
    }
    uses = step.scratch(Uses)
    uses.count += len(who)
    if uses.count > limits.USES_IN_A_STEP:
        raise TooDeep("One step can use {limit} abilities at most.", limit=limits.USES_IN_A_STEP)
    users = reacting.able_to_use(step, who, name)
    for id in [character.id for character in users]:
        if not (user := step.cast.get(id)) or (user.dead and not users[0].dead):
            continue
        ability = _ability_of(step, user, name)
        if again:
            user = casting.keep_numbers(step, user, ability.name, numbers)
            _reach_again(step, user, ability, targets or [], level, aim)
            continue
        if ability.spell:
            ability = _ready_spell(step, user, ability, args, numbers)
            user = step.cast[id]
        elif level is not None or free or numbers:
            raise Refusal(
                "{ability:both} is not a spell of the game's book, so it takes only targets.",
                ability=words_of(step.pack, ability),
            )
        aim = _checked_aim(step, ability, aim)
        _checked_ready(step, user, ability)
        if trait and not StoredCommand.of_ability(ability.rule.do).takes_a_trait(step.context()):
            raise Refusal("{ability:both} takes no trait.", ability=words_of(step.pack, ability))
        reached = _reached(step, ability, targets) if targets else []
        if reached or not targets:
            carry_out(step, user, ability, reached, trait, aim, amount)


def _for_spells(verb: Verb, pack: Pack) -> Verb:
    """Return the `use` verb with the options of a pool and of a spell, in a game that has those."""
    if any(rule.pool for rule in pack.abilities.values()):
        verb = replace(verb, params=(*verb.params, POOL_AMOUNT))
    if not pack.has("spells"):
        has_rolls = any(_is_a_roll(rule.do) for rule in pack.abilities.values())
        # It is not `rolled`, which a sentence gives to any number, such as that of `pushes, 2 stress`.
        called = option(Term("result", "resultado"), Results(), CALLED.ask, keyword="called")
        return replace(verb, params=(*verb.params, called)) if has_rolls else verb
    numbers = (
        option(
            casting.NUMBERS[key],
            Number(-limits.DICE, limits.DICE) if key != "dc" else Number(1, limits.DICE),
            ask,
        )
        for key, ask in (
            ("dc", N_("the caster's spell save DC")),
            ("attack", N_("the caster's spell attack bonus")),
            ("modifier", N_("the caster's spellcasting modifier")),
        )
    )
    params = (
        option(Term("level", "nivel"), Number(1, HIGHEST_LEVEL), N_("the level of a spell's slot")),
        *numbers,
        flag(Term("free", "gratis"), N_("it takes no slot, as from a scroll")),
        lingering.AGAIN,
        *(switch_for(pack, name) for name in sorted({rule.switch for rule in pack.spells.values()} - {""})),
        *(param for param in options_of(pack) if isinstance(param.kind, Flag)),
        STRAIGHT,
        replace(BONUS, signed=False),
        replace(CALLED, kind=Results(), ask=N_("the roll to hit, and then damage")),
    )
    return replace(verb, params=(*verb.params, *params))


TARGETS = Param(
    Term("targets", "objetivos"),
    Targets(dead_too=True),
    N_("whom"),
    lead=Term("on", "a", "at", "contra", "en", "sobre"),
)
USE = Verb(
    Term("use", "usar", "cast", "lanzar"),
    N_("Use an ability, and pay its price."),
    (
        ANYONE,
        Param(
            Term("ability", "habilidad"), HeldAbility(), N_("which ability"), required=True, keyword="name"
        ),
        TARGETS,
        replace(
            option(terms.TRAIT, TraitOfAbility(), N_("the trait that it rolls"), bare=True),
            offer=lambda context: [
                context.pack.spoken(trait, context.language) for trait in context.pack.traits.derived
            ],
        ),
    ),
    use,
    Key("use", "Q", N_("use an ability")),
    opens=True,
    adapt_to_pack=_for_spells,
)
