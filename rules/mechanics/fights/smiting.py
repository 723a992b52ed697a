"""`smite`: adding damage to a hit that someone has just landed."""

from rules.dice.amounts import Amount
from rules.engine.played import Ruling
from rules.engine.replaying import revise
from rules.engine.step import Step
from rules.language.numbers import Points
from rules.language.params import ANYONE
from rules.language.references import DamageKind, kinds_of
from rules.language.verb import Param, Verb
from rules.language.who import only
from rules.mechanics.core.cast.arming import as_saved
from rules.mechanics.core.cast.sheets import damage_of
from rules.mechanics.fights.overruling import spell_more
from rules.mechanics.fights.ruling import blows_in
from rules.mechanics.fights.striking import STRUCK
from rules.model import terms
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Refusal
from rules.model.records import replace
from rules.model.state import Character, MoreDamage
from rules.model.terms import Term

SMITTEN = EventKind("smitten", N_("{who}'s hit gets {amount} more{kind:from}."), Tone.QUIET)


def smite(step: Step, who: list[Character], amount: Amount, kind: str) -> None:
    """Run `smite`: play the last attack again, with more damage on the last hit that someone landed."""
    striker, more = only(who), MoreDamage(as_saved(amount), kind)
    damage_of(more)  # which refuses too many dice
    if not (step.dice.is_rehearsal or step.dice.past):  # in the past, the attack has just had this ruling
        events = step.outside.last_step()[1] if step.outside.last_step else []
        hits = [event for event in blows_in(events) if event.kind is STRUCK and event.about[0] == striker.id]
        if not (hits and (commands := step.outside.last_played())):
            raise Refusal(
                "{who} landed no hit in the last step. This comes just after one.", who=striker.name
            )
        record = hits[-1].values["blow"]
        ruling = Ruling(record.get("nth", 0), record["at"], spell_more(more))
        revise(step, [replace(commands[0], rulings=[*commands[0].rulings, ruling]), *commands[1:]])
        step.is_afterthought = True
    step.tell(SMITTEN, who=step.cast.get(striker.id, striker), amount=str(amount), kind=kind)


SMITE = Verb(
    terms.SMITE,
    N_("Add damage to the hit that they have just landed. A critical doubles its dice."),
    (
        ANYONE,
        Param(Term("amount", "cantidad"), Points(), N_("how much"), required=True),
        Param(Term("kind", "tipo"), DamageKind(kinds_of), N_("which kind of damage"), required=True),
    ),
    smite,
    needs="spells",
)
