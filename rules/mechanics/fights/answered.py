"""What reactions make of the blows of an attack that is played again."""

from collections import Counter

from rules.dice.checks import retargeted
from rules.engine.answering import Blow, Replayed, answer, reactions_at
from rules.engine.played import Moment, Ruling
from rules.engine.step import Step
from rules.language.results import CRITICAL, HIT
from rules.mechanics.core.statuses.lifecycle import end
from rules.mechanics.fights.blows import BlowResult
from rules.mechanics.fights.planning import PlannedBlow
from rules.model.records import replace
from rules.packs.sheet import on_sheet, points_of


class AnsweredAttack:
    """The reactions and the GM's rulings in one attack that is played again.

    Its blows were planned before any reaction, so this keeps how far each defence has risen since.
    """

    def __init__(self, step: Step, nth: int, rulings: list[Ruling]) -> None:
        self._step, self._nth, self._rulings = step, nth, rulings
        self._raised: Counter[str] = Counter()
        self._for_this_blow: list[str] = []  # the target's conditions
        self._by_abilities: list[tuple[int, str]] = []  # rulings, each after so many of the GM's
        self._ruled_before = 0  # how many of the GM's rulings came before the last reaction

    def _defence_of(self, id: str) -> int:
        """Return the number that a blow must reach to hit someone, or 0 if they have none."""
        pack, character = self._step.pack, self._step.cast[id]
        trait = on_sheet(pack, character, pack.attack.against) if pack.attack.against else None
        return points_of(pack, character, trait) if trait else 0

    def before(self, place: int, planned: PlannedBlow) -> PlannedBlow:
        """Use the reactions that come ahead of a blow, and return it as aimed at the defence as it now is."""
        step, target = self._step, planned.target
        self._by_abilities, self._for_this_blow = [], []
        for reaction in reactions_at(step, Moment(self._nth, place)):
            defence, had = self._defence_of(target), step.cast[target].bearing("condition")
            self._by_abilities += [(reaction.rulings, how) for how in answer(step, reaction)]
            if rise := self._defence_of(target) - defence:
                self._raised[target] += rise
                self._ruled_before = reaction.rulings
                has = step.cast[target].bearing("condition")
                self._for_this_blow += [name for name in has if has[name].once and name not in had]
        if not (rise := self._raised[target]):
            return planned
        check = planned.aim.test
        return replace(planned, aim=replace(planned.aim, test=retargeted(check, check.target + rise)))

    def rulings_on(self, place: int, planned: PlannedBlow, result: BlowResult) -> list[str]:
        """Return what the GM and any abilities have made of a blow that has been rolled, in order.

        If a reaction has turned it, the damage that the GM had given it no longer makes it a hit.
        """
        ruled = [
            (position, ruling.how)
            for position, ruling in enumerate(self._rulings)
            if (ruling.attack, ruling.blow) == (self._nth, place)
        ]
        need = planned.aim.test.target
        is_turned = not result.hit and need - self._raised[planned.target] <= result.result < need
        if is_turned and not any(how in (HIT.en, CRITICAL.en) for _, how in ruled):
            ruled = [(position, how) for position, how in ruled if position >= self._ruled_before]
        by_abilities = self._by_abilities if result.hit or ruled else []
        return [how for _, how in sorted([*by_abilities, *ruled], key=lambda ruling: ruling[0])]

    def after(self, place: int, planned: PlannedBlow, result: BlowResult, damage: int) -> None:
        """Note how a blow went, and end whatever a reaction gave against it alone."""
        step, target, replayed = self._step, planned.target, self._step.scratch(Replayed)
        replayed.blows.append(
            Blow(
                command=len(step.replayed),
                moment=Moment(self._nth, place),
                by=planned.by,
                target=target,
                reach=planned.reach,
                hit=result.hit,
                total=result.result,
                need=planned.aim.test.target,
                damage=damage,
            )
        )
        if self._for_this_blow and target in step.cast and not replayed.is_probe:
            defence, has = self._defence_of(target), step.cast[target].bearing("condition")
            end(step, step.cast[target], [has[name] for name in self._for_this_blow if name in has])
            self._raised[target] += self._defence_of(target) - defence
