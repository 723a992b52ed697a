"""Tries the commands that a pack holds, so that a mistake shows when it is chosen and not in play."""

from contextlib import suppress

from rules.dice.formulas import names_in, value_of
from rules.dice.rolls import RollsNeeded
from rules.engine.step import Step
from rules.engine.stored import StoredCommand
from rules.mechanics import RULEBOOK
from rules.mechanics.core.tracks.changing import run_for
from rules.model.messages import Lacking, Refusal
from rules.model.pack import SpellRule, both
from rules.model.records import replace
from rules.model.shape import at
from rules.model.state import Ability, Character, Track, new_campaign
from rules.packs.features import formulas_in, readable
from rules.packs.shelf import own
from rules.packs.spells import HIGHEST_LEVEL, cast_by


def check_commands_of(lines: tuple[str, ...]) -> None:
    """Refuse a pack if a command of one of its tracks, abilities or spells is mistaken.

    Those of tracks are run on a player who has every track, half used. The others are only read.
    """
    pack, campaign = own(lines), replace(new_campaign(), pack=lines)
    traits: dict[str, int | str] = dict.fromkeys(pack.tracks, 50)
    player = Character(
        "Ana", "Ana", player=True, hp=1, max_hp=1, traits=traits, tracks=dict.fromkeys(traits, Track(100))
    )
    for name, rule in pack.tracks.items():
        for line in {text: None for command in rule.used_up for text in both(command)}:
            step = Step(campaign, RULEBOOK)
            try:
                with suppress(RollsNeeded, Lacking):
                    run_for(step, step.put(player), line)
            except Refusal as refusal:
                raise at(("tracks", name, "used_up"), refusal) from None
    for name, ability in pack.abilities.items():
        texts = (ability.do, ability.amount, ability.about, ability.text, ability.partly)
        try:
            for formula in (*formulas_in(*texts), ability.uses or 0, ability.short_rest):
                value_of(formula, dict.fromkeys(names_in(formula), 1))
        except Refusal as refusal:
            raise at(("abilities", name), refusal) from None
        for line in filter(None, both(ability.do)):
            try:
                StoredCommand.of_ability(readable(ability, line)).read(Step(campaign, RULEBOOK).context())
            except Refusal as refusal:
                raise at(("abilities", name, "do"), refusal) from None
    for name, spell in pack.spells.items():
        try:
            _check_spell(Step(campaign, RULEBOOK), player, name, spell)
        except Refusal as refusal:
            raise at(("spells", name), refusal) from None


def _check_spell(step: Step, caster: Character, name: str, rule: SpellRule) -> None:
    """Refuse a spell whose commands cannot be read, at its own level or at the highest."""
    for level in (rule.level, HIGHEST_LEVEL):
        cast = cast_by(step.pack, caster, name, rule, Ability(level=level, dc=15, attack=7, modifier=4))
        blow = [f"damage them {cast.hit}"] if cast.hit else []
        concentration = [f"condition self concentrating for {cast.lasts}"] if cast.lasts else []
        for line in (*blow, *cast.lines, *concentration):
            StoredCommand.of_ability(line).read(step.context())
        if cast.then:
            StoredCommand.of_weapon(cast.then).read(step.context())
