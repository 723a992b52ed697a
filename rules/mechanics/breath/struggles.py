"""Breaking free of a strangler."""

from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.params import TRAIT, WHO
from rules.language.verb import Key, Verb
from rules.mechanics.breath.air import let_go, rule_of
from rules.mechanics.core.rolling import oppose
from rules.model.messages import N_, Refusal
from rules.model.records import replace
from rules.model.state import Breath, Character
from rules.model.terms import Term


def escape(step: Step, who: list[Character], trait: str = "") -> None:
    """Run `escape`: roll each victim against their strangler, and free those who win.

    `who` may be the victim or the strangler.
    """
    named = {character.id for character in who}
    all_grips: list[tuple[str, str]] = []
    for character in step.cast.values():
        if character.breath:
            all_grips += [(character.id, by) for by in character.breath.by]
    grips = [(id, by) for id, by in all_grips if id in named]
    if not grips:
        grips = [(id, by) for id, by in all_grips if by in named]
    if not grips:
        raise Refusal("Nobody is strangling {who:names}.", who=[character.name for character in who])
    for id, by in grips:
        oppose(step, [step.cast[id]], trait or rule_of(step).escape, [step.cast[by]])
        victim = step.cast[id]
        if victim.breath and step.verdict.pop("winner", None) == victim.name:
            let_go(step, victim, victim.breath, tuple(other for other in victim.breath.by if other != by))
    step.verdict["success"] = all(by not in (step.cast[id].breath or Breath()).by for id, by in grips)


ESCAPE = Verb(
    Term("escape", "zafarse"),
    N_("A victim rolls against their strangler, and is free if they win."),
    (WHO, replace(TRAIT, required=False)),
    escape,
    Key("escape", "E", N_("break free")),
    needs="breath",
    opens=True,
)


class Struggles(Mechanic):
    """The `escape` verb, which the help lists among fights."""

    section = Section.FIGHTS
    verbs = (ESCAPE,)
