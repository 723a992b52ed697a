"""A condition in words: on the board, the sheet and the players' screens."""

from rules.engine.facts import BEARER, Audience, Fact
from rules.language.words import quote
from rules.mechanics.core.statuses.sources import keeper_of
from rules.model.messages import N_, Message
from rules.model.pack import Pack, both
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.status import Status
from rules.model.terms import FLED, MAX_HP, Term
from rules.model.time import span_of
from rules.packs.conditions import bonus_from, changes_from, dice_from, is_idle_from, level_of, most_hp

CLEAR = Term("clear", "limpiar", "quitar-estado")


_ROLLS = {
    "attack": N_("attacks"),
    "attacked": N_("attacks on them"),
    "check": N_("checks"),
    "save": N_("saves"),
    "initiative": N_("initiative"),
}


def _signed(pack: Pack, bonus: int) -> str:
    """Return a condition's bonus as the game writes it: `+1`, or `+1d`."""
    return f"{bonus:+}d" if pack.bonus_in_dice else f"{bonus:+}"


def _dice_in_words(dice: str, occasions: tuple[str, ...]) -> Message:
    """Return the phrase that says which rolls take a condition's dice."""
    if not occasions:
        return Message("{bonus} to rolls", bonus=dice)
    rolls = as_stored([Message(_ROLLS[occasion]) for occasion in occasions])
    return Message("{bonus} to {rolls:facts}", bonus=dice, rolls=rolls)


def what_it_does(scene: Scene, pack: Pack, bearer: Character, condition: Status) -> list[Message]:
    """Return a phrase for each thing that a condition does to its bearer, and for who keeps it up."""
    does, rule = [], pack.condition(condition.known_as)
    if bonus := bonus_from(pack, scene.rules, condition):
        does.append(Message("{bonus} to rolls", bonus=_signed(pack, bonus)))
    if dice := dice_from(pack, scene.rules, condition):
        does.append(_dice_in_words(dice, rule.dice_on))
    for trait, change in changes_from(pack, condition).items():
        template = (
            N_("{change} to the maximum of hit points") if trait == MAX_HP.en else N_("{trait:term} {change}")
        )
        does.append(Message(template, trait=trait, change=f"{change:+}"))
    if is_idle_from(pack, condition):
        does.append(Message("cannot act"))
    if rule.max_hp is not None and (most := most_hp(pack, bearer)) < bearer.full_hp:
        does.append(Message("{most} hit points at most", most=most))
    if 0 < (level := level_of(pack, condition)) <= len(rule.recalls):
        does.append(Message("{text:both}", text=both(rule.recalls[level - 1])))
    if condition.once:
        does.append(Message("for one roll"))
    return does + who_keeps_it_up(scene, condition)


def who_keeps_it_up(scene: Scene, status: Status) -> list[Message]:
    """Return the phrase that says who keeps a status up, or no phrase if nobody does."""
    if not (status.by and (keeper := keeper_of(scene, status.by))):
        return []
    kept = N_("{who} concentrates on it") if status.by.concentrating else N_("{who} keeps it up")
    return [Message(kept, who=keeper.name)]


def as_stored(messages: list[Message]) -> list[list[object]]:
    """Return messages as an event stores them for the `facts` style: each one's template and values."""
    return [[message.template, message.values] for message in messages]


def fact_of(scene: Scene, pack: Pack, bearer: Character, condition: Status) -> Fact:
    """Return the fact that shows a condition on the board, on the sheet and to the players."""
    name, level = condition.name, level_of(pack, condition)
    bonus, span = bonus_from(pack, scene.rules, condition), span_of(condition.lasts, pack.turn_seconds)
    shown = Message("{name:term}", name=name)
    tag = Message("{name} lv{level}", name=shown, level=level) if level else shown
    at_table = Message("{name:term} {level}", name=name, level=level) if level else shown
    lasts = [] if level or condition.once or condition.by else [Message("no limit")]
    if bonus:
        tag = Message("{name} ({bonus})", name=tag, bonus=f"{bonus:+}")
    if dice := dice_from(pack, scene.rules, condition):
        tag = Message("{name} ({bonus})", name=tag, bonus=dice)
    if span:
        lasts = [Message("{lasts:span}", lasts=span)]
        terse = {
            "turns": N_("{name} {count}"),
            "days": N_("{name} {count}d"),
            "seconds": N_("{name} {lasts:span}"),
        }
        tag = Message(terse[span[1]], name=tag, count=span[0], lasts=span)
    is_told = bool(span)
    if until := condition.lasts.until:
        whose = scene.cast[until.whose]
        ends = Message(
            N_("through {who}'s turn") if until.through else N_("until {who}'s turn"), who=whose.name
        )
        tag = Message("{name} ({lasts})", name=tag, lasts=ends)
        if not whose.hidden:
            lasts, is_told = [ends], True
    if is_told:
        at_table = Message("{name:facts} ({lasts:facts})", name=as_stored([at_table]), lasts=as_stored(lasts))
    if bonus and bearer.player:
        at_table = Message(
            "{name:facts}, {bonus} to rolls", name=as_stored([at_table]), bonus=_signed(pack, bonus)
        )
    if dice and bearer.player:
        adds = _dice_in_words(dice, pack.condition(condition.known_as).dice_on)
        at_table = Message("{parts:facts}", parts=as_stored([at_table, adds]))
    parts = [Message("level {level}", level=level)] if level else []
    parts += [ends] if until else lasts
    return Fact(
        label=shown,
        value=Message("{parts:everyone}", parts=parts + what_it_does(scene, pack, bearer, condition)),
        tag=tag,
        audience=Audience.TABLE,
        at_table=at_table,
        weight="warning",
        edit=(CLEAR, BEARER, quote(name)),
    )


def for_scripts(pack: Pack, name: str) -> str:
    """Return a condition's name for JSON: in English if it is the game's own, and otherwise as typed."""
    if name == FLED.es:
        return FLED.en
    return pack.english(name) if pack.english(name) in pack.conditions else name
